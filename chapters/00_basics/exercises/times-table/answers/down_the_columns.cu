// expect: less, saying global store sectors
// threadIdx.x runs down the columns.
#include <cuda_runtime.h>
#include <stdlib.h>

void check(cudaError_t error) {
    if (error != cudaSuccess) exit(1);
}

__global__ void multiply(float* table, const float* top, const float* side, int width, int height) {
    const int row = blockIdx.x * blockDim.x + threadIdx.x;
    const int column = blockIdx.y * blockDim.y + threadIdx.y;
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
    const dim3 grid((height + 15) / 16, (width + 15) / 16);
    multiply<<<grid, dim3(16, 16)>>>(all, inputs, inputs + width, width, height);
    check(cudaGetLastError());
    check(cudaMemcpy(table, all, width * height * sizeof(float), cudaMemcpyDeviceToHost));
    check(cudaFree(all));
}
