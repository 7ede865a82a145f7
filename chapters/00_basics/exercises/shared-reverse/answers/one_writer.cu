// expect: less, saying global store sectors
// One thread writes the whole piece back.
#include <cuda_runtime.h>

const int threads = 256;

__global__ void reverse(int* values) {
    __shared__ int tile[threads];
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    tile[threadIdx.x] = values[i];
    __syncthreads();
    if (threadIdx.x == 0) {
        for (int k = 0; k < threads; ++k) values[i + k] = tile[threads - 1 - k];
    }
}

void solve(int* values, int count) {
    reverse<<<count / threads, threads>>>(values);
}
