// expect: less, saying through shared memory
// One warp adds by shuffles, and its first lane parks the total in shared memory.
#include <cuda_runtime.h>

__global__ void sum_rows(const unsigned* values, unsigned* sums, int width) {
    __shared__ unsigned parked[32];
    unsigned sum = 0;
    for (int x = threadIdx.x; x < width; x += blockDim.x) sum += values[blockIdx.x * width + x];
    for (int gap = 16; gap > 0; gap /= 2) sum += __shfl_down_sync(0xffffffff, sum, gap);
    parked[threadIdx.x] = sum;
    __syncthreads();
    if (threadIdx.x == 0) sums[blockIdx.x] = parked[0];
}

void solve(const unsigned* values, unsigned* sums, int width, int height) {
    sum_rows<<<height, 32>>>(values, sums, width);
}
