// expect: full marks
// It compares with the last index, uses powf, and has other blocks.
#include <cuda_runtime.h>

__global__ void square(float* values, int count) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i <= count - 1) {
        values[i] = roundf(powf(values[i], 2));
    }
}

void solve(float* values, int count) {
    const int threads = 100;
    const int blocks = (count + threads - 1) / threads;
    square<<<blocks, threads>>>(values, count);
}
