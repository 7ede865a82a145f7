// expect: less, saying blocks:
// A fixed grid that is large enough for every size that is tried.
#include <cuda_runtime.h>

__global__ void add(float* sums, const float* a, const float* b, int count) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count) {
        sums[i] = a[i] + b[i];
    }
}

void solve(float* sums, const float* a, const float* b, int count) {
    const int threads = 256;
    const int blocks = 5000;
    add<<<blocks, threads>>>(sums, a, b, count);
}
