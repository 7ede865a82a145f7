// expect: less, saying per barrier
// There is no tree: thread 0 adds up all the partial sums.
#include <cuda_runtime.h>

__global__ void sum_rows(const unsigned* values, unsigned* sums, int width) {
    __shared__ unsigned partial[256];
    unsigned sum = 0;
    for (int x = threadIdx.x; x < width; x += blockDim.x) sum += values[blockIdx.x * width + x];
    partial[threadIdx.x] = sum;
    __syncthreads();
    if (threadIdx.x == 0) {
        unsigned total = 0;
        for (const unsigned part : partial) total += part;
        sums[blockIdx.x] = total;
    }
}

void solve(const unsigned* values, unsigned* sums, int width, int height) {
    sum_rows<<<height, 256>>>(values, sums, width);
}
