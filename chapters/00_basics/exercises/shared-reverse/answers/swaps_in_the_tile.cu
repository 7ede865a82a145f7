// expect: full marks
// Half of the threads swap pairs in the tile, between two barriers.
#include <cuda_runtime.h>

const int threads = 256;

__global__ void reverse(int* values) {
    __shared__ int tile[threads];
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    tile[threadIdx.x] = values[i];
    __syncthreads();
    if (threadIdx.x < threads / 2) {
        const int left = tile[threadIdx.x];
        tile[threadIdx.x] = tile[threads - 1 - threadIdx.x];
        tile[threads - 1 - threadIdx.x] = left;
    }
    __syncthreads();
    values[i] = tile[threadIdx.x];
}

void solve(int* values, int count) {
    reverse<<<count / threads, threads>>>(values);
}
