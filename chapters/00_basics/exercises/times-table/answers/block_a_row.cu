// expect: full marks
// Each block walks along one row.
#include <cuda_runtime.h>
#include <stdlib.h>

void check(cudaError_t error) {
    if (error != cudaSuccess) exit(1);
}

__global__ void multiply(float* table, const float* top, const float* side, int width) {
    const int row = blockIdx.x;
    for (int column = threadIdx.x; column < width; column += blockDim.x) {
        table[row * width + column] = side[row] * top[column];
    }
}

void solve(float* table, const float* top, const float* side, int width, int height) {
    float* all;
    check(cudaMalloc(&all, (width * height + width + height) * sizeof(float)));
    float* inputs = all + width * height;
    check(cudaMemcpy(inputs, top, width * sizeof(float), cudaMemcpyHostToDevice));
    check(cudaMemcpy(inputs + width, side, height * sizeof(float), cudaMemcpyHostToDevice));
    multiply<<<height, 128>>>(all, inputs, inputs + width, width);
    check(cudaGetLastError());
    check(cudaMemcpy(table, all, width * height * sizeof(float), cudaMemcpyDeviceToHost));
    check(cudaFree(all));
}
