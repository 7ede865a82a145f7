// expect: less, saying take turns
// Has no tree: every thread adds to one shared word.
#include <cuda_runtime.h>

__global__ void sum_rows(const unsigned* values, unsigned* sums, int width) {
    __shared__ unsigned total;
    if (threadIdx.x == 0) total = 0;
    __syncthreads();
    unsigned sum = 0;
    for (int x = threadIdx.x; x < width; x += blockDim.x) sum += values[blockIdx.x * width + x];
    atomicAdd(&total, sum);
    __syncthreads();
    if (threadIdx.x == 0) sums[blockIdx.x] = total;
}

void solve(const unsigned* values, unsigned* sums, int width, int height) {
    sum_rows<<<height, 256>>>(values, sums, width);
}
