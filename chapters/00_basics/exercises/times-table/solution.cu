#include <cuda_runtime.h>
#include <stdio.h>
#include <stdlib.h>

// Every CUDA call returns a status. This ends the program, and says why, if the call failed.
#define CUDA_CHECK(call) check_cuda((call), #call, __LINE__)

void check_cuda(cudaError_t error, const char* call, int line) {
    if (error != cudaSuccess) {
        fprintf(stderr, "line %d: %s: %s\n", line, call, cudaGetErrorString(error));
        exit(1);
    }
}

__global__ void multiply(float* table, const float* top, const float* side, int width, int height) {
    const int column = blockIdx.x * blockDim.x + threadIdx.x;
    const int row = blockIdx.y * blockDim.y + threadIdx.y;
    if (column < width && row < height) {
        table[row * width + column] = side[row] * top[column];
    }
}

// All three arrays are in the host's memory.
void solve(float* table, const float* top, const float* side, int width, int height) {
    const size_t top_bytes = width * sizeof(float);
    const size_t side_bytes = height * sizeof(float);
    const size_t table_bytes = height * top_bytes;
    float* device_top;
    float* device_side;
    float* device_table;
    CUDA_CHECK(cudaMalloc(&device_top, top_bytes));
    CUDA_CHECK(cudaMalloc(&device_side, side_bytes));
    CUDA_CHECK(cudaMalloc(&device_table, table_bytes));
    CUDA_CHECK(cudaMemcpy(device_top, top, top_bytes, cudaMemcpyHostToDevice));
    CUDA_CHECK(cudaMemcpy(device_side, side, side_bytes, cudaMemcpyHostToDevice));

    const dim3 block(32, 8);
    const dim3 grid((width + block.x - 1) / block.x, (height + block.y - 1) / block.y);
    multiply<<<grid, block>>>(device_table, device_top, device_side, width, height);
    CUDA_CHECK(cudaGetLastError());

    CUDA_CHECK(cudaMemcpy(table, device_table, table_bytes, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(device_top));
    CUDA_CHECK(cudaFree(device_side));
    CUDA_CHECK(cudaFree(device_table));
}

int main() {
    const float top[4] = {1, 2, 3, 4};
    const float side[2] = {5, 10};
    float table[8] = {0};
    solve(table, top, side, 4, 2);
    for (int i = 0; i < 8; ++i) {
        printf(i % 4 == 3 ? "%4g\n" : "%4g", table[i]);
    }
    return 0;
}
