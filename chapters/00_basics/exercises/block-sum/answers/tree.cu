// expect: full marks
// The threads add in pairs, and halve the tile in each turn.
#include <cuda_runtime.h>

const int threads = 256;

__global__ void add_up(int* sums, const int* in, int count) {
    __shared__ int tile[threads];
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    tile[threadIdx.x] = i < count ? in[i] : 0;
    __syncthreads();
    for (unsigned half = threads / 2; half > 0; half /= 2) {
        if (threadIdx.x < half) tile[threadIdx.x] += tile[threadIdx.x + half];
        __syncthreads();
    }
    if (threadIdx.x == 0) sums[blockIdx.x] = tile[0];
}

void solve(int* sums, const int* in, int count) {
    const int blocks = (count + threads - 1) / threads;
    add_up<<<blocks, threads>>>(sums, in, count);
}
