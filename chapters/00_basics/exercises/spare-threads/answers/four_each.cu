// expect: full marks
// Each thread takes up to four neighbouring elements.
#include <cuda_runtime.h>

__global__ void square(float* values, int count) {
    const int first = 4 * (blockIdx.x * blockDim.x + threadIdx.x);
    for (int i = first; i < min(first + 4, count); ++i) {
        values[i] = values[i] * values[i];
    }
}

void solve(float* values, int count) {
    const int threads = 256;
    const int blocks = count / (4 * threads) + 1;
    square<<<blocks, threads>>>(values, count);
}
