// expect: less, saying launches
// Each row is blended by a launch of its own.
#include <cuda_runtime.h>

__device__ float stepped(const float* plate, int x, int y, int width, int height, float rate) {
    const float* row = plate + y * width;
    const float around = plate[max(y - 1, 0) * width + x] +
                         plate[min(y + 1, height - 1) * width + x] + row[max(x - 1, 0)] +
                         row[min(x + 1, width - 1)];
    return row[x] + rate * (around - 4 * row[x]);
}

__global__ void pin(float* plate, const float* sources, int count) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count && sources[i] != 0) plate[i] = sources[i];
}

__global__ void blend(float* next, const float* current, int width, int height, float rate, int y) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    if (x < width) next[y * width + x] = stepped(current, x, y, width, height, rate);
}

void solve(float* plate, float* spare, const float* sources, int width, int height, float rate,
           int steps) {
    for (int step = 0; step < steps; ++step) {
        pin<<<(width * height + 255) / 256, 256>>>(plate, sources, width * height);
        for (int y = 0; y < height; ++y) {
            blend<<<(width + 255) / 256, 256>>>(spare, plate, width, height, rate, y);
        }
        cudaMemcpy(plate, spare, sizeof(float) * width * height, cudaMemcpyDeviceToDevice);
    }
}
