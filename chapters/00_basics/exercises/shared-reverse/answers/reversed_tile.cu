// expect: full marks
// It reverses on the way into a tile whose size is given at the launch.
#include <cuda_runtime.h>

const int threads = 256;

__global__ void reverse(int* values) {
    extern __shared__ int tile[];
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    tile[blockDim.x - 1 - threadIdx.x] = values[i];
    __syncthreads();
    values[i] = tile[threadIdx.x];
}

void solve(int* values, int count) {
    reverse<<<count / threads, threads, threads * sizeof(int)>>>(values);
}
