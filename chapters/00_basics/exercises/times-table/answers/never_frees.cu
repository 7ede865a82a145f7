// expect: less, saying still allocated
// It does not free the device's memory.
#include <cuda_runtime.h>
#include <stdlib.h>

void check(cudaError_t error) {
    if (error != cudaSuccess) exit(1);
}

__global__ void multiply(float* table, const float* top, const float* side, int width, int height) {
    const int column = blockIdx.x * blockDim.x + threadIdx.x;
    const int row = blockIdx.y * blockDim.y + threadIdx.y;
    if (column < width && row < height) {
        table[row * width + column] = side[row] * top[column];
    }
}

void solve(float* table, const float* top, const float* side, int width, int height) {
    float* all;
    check(cudaMalloc(&all, (width * height + width + height) * sizeof(float)));
    float* inputs = all + width * height;
    check(cudaMemcpy(inputs, top, width * sizeof(float), cudaMemcpyHostToDevice));
    check(cudaMemcpy(inputs + width, side, height * sizeof(float), cudaMemcpyHostToDevice));
    const dim3 grid((width + 15) / 16, (height + 15) / 16);
    multiply<<<grid, dim3(16, 16)>>>(all, inputs, inputs + width, width, height);
    check(cudaGetLastError());
    check(cudaMemcpy(table, all, width * height * sizeof(float), cudaMemcpyDeviceToHost));
}
