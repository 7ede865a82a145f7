// expect: less, saying global load sectors
// Only the centre comes through the texture.
#include <cuda_runtime.h>

__global__ void blend(float* next, cudaTextureObject_t plate, const float* current, int width,
                      int height, float rate) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= width * height) return;
    const float centre = tex1Dfetch<float>(plate, i);
    const float up = current[i >= width ? i - width : i];
    const float down = current[i / width < height - 1 ? i + width : i];
    const float left = current[i % width > 0 ? i - 1 : i];
    const float right = current[i % width < width - 1 ? i + 1 : i];
    next[i] = centre + rate * (up + down + left + right - 4 * centre);
}

void solve(float* next, const float* current, int width, int height, float rate) {
    cudaResourceDesc memory{};
    memory.resType = cudaResourceTypeLinear;
    memory.res.linear.devPtr = const_cast<float*>(current);
    memory.res.linear.desc = cudaCreateChannelDesc<float>();
    memory.res.linear.sizeInBytes = sizeof(float) * width * height;
    const cudaTextureDesc reads{};
    cudaTextureObject_t plate = 0;
    cudaCreateTextureObject(&plate, &memory, &reads, nullptr);
    blend<<<(width * height + 255) / 256, 256>>>(next, plate, current, width, height, rate);
    cudaDeviceSynchronize();
    cudaDestroyTextureObject(plate);
}
