#include <cuda_runtime.h>

const int threads = 256;

__global__ void add_up(int* sums, const int* in, int count) {
    __shared__ int tile[threads];
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    tile[threadIdx.x] = in[i];  // TODO 1: a spare thread has no element. What should it put here?
    // TODO 2: wait until the whole block has filled the tile.
    if (threadIdx.x == 0) {
        int sum = tile[0];
        // TODO 3: add the rest of the tile to sum.
        sums[blockIdx.x] = sum;
    }
}

void solve(int* sums, const int* in, int count) {
    const int blocks = (count + threads - 1) / threads;
    add_up<<<blocks, threads>>>(sums, in, count);
}
