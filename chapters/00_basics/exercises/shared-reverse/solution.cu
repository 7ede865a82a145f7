#include <cuda_runtime.h>

const int threads = 256;

__global__ void reverse(int* values) {
    __shared__ int tile[threads];
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    tile[threadIdx.x] = values[i];
    __syncthreads();
    values[i] = tile[threads - 1 - threadIdx.x];
}

void solve(int* values, int count) {
    reverse<<<count / threads, threads>>>(values);
}
