// expect: less, saying through shared memory
// Each thread takes its own value back out of the tile, and stores it at the opposite end.
#include <cuda_runtime.h>

const int threads = 256;

__global__ void reverse(int* values) {
    __shared__ int tile[threads];
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    tile[threadIdx.x] = values[i];
    __syncthreads();
    values[blockIdx.x * threads + threads - 1 - threadIdx.x] = tile[threadIdx.x];
}

void solve(int* values, int count) {
    reverse<<<count / threads, threads>>>(values);
}
