// expect: full marks
// A fixed grid in one dimension strides over the table.
#include <cuda_runtime.h>
#include <stdlib.h>

void check(cudaError_t error) {
    if (error != cudaSuccess) exit(1);
}

__global__ void multiply(float* table, const float* top, const float* side, int width, int height) {
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < width * height;
         i += gridDim.x * blockDim.x) {
        table[i] = side[i / width] * top[i % width];
    }
}

void solve(float* table, const float* top, const float* side, int width, int height) {
    float* all;
    check(cudaMalloc(&all, (width * height + width + height) * sizeof(float)));
    float* inputs = all + width * height;
    check(cudaMemcpy(inputs, top, width * sizeof(float), cudaMemcpyHostToDevice));
    check(cudaMemcpy(inputs + width, side, height * sizeof(float), cudaMemcpyHostToDevice));
    multiply<<<264, 256>>>(all, inputs, inputs + width, width, height);
    check(cudaGetLastError());
    check(cudaMemcpy(table, all, width * height * sizeof(float), cudaMemcpyDeviceToHost));
    check(cudaFree(all));
}
