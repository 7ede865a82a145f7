// expect: less, saying through shared memory
// Half of the threads swap pairs in global memory.
#include <cuda_runtime.h>

const int threads = 256;

__global__ void reverse(int* values) {
    int* piece = values + blockIdx.x * threads;
    if (threadIdx.x < threads / 2) {
        const int left = piece[threadIdx.x];
        piece[threadIdx.x] = piece[threads - 1 - threadIdx.x];
        piece[threads - 1 - threadIdx.x] = left;
    }
}

void solve(int* values, int count) {
    reverse<<<count / threads, threads>>>(values);
}
