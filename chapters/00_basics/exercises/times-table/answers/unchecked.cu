// expect: less, saying failed-call
// It checks no call.
#include <cuda_runtime.h>

__global__ void multiply(float* table, const float* top, const float* side, int width, int height) {
    const int column = blockIdx.x * blockDim.x + threadIdx.x;
    const int row = blockIdx.y * blockDim.y + threadIdx.y;
    if (column < width && row < height) {
        table[row * width + column] = side[row] * top[column];
    }
}

void solve(float* table, const float* top, const float* side, int width, int height) {
    float* all;
    cudaMalloc(&all, (width * height + width + height) * sizeof(float));
    float* inputs = all + width * height;
    cudaMemcpy(inputs, top, width * sizeof(float), cudaMemcpyHostToDevice);
    cudaMemcpy(inputs + width, side, height * sizeof(float), cudaMemcpyHostToDevice);
    const dim3 grid((width + 15) / 16, (height + 15) / 16);
    multiply<<<grid, dim3(16, 16)>>>(all, inputs, inputs + width, width, height);
    cudaMemcpy(table, all, width * height * sizeof(float), cudaMemcpyDeviceToHost);
    cudaFree(all);
}
