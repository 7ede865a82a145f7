#include <cuda_runtime.h>

__global__ void square(float* values, int count) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    // TODO: let only the threads that have an element run the next line.
    values[i] = values[i] * values[i];
}

void solve(float* values, int count) {
    const int threads = 256;
    const int blocks = (count + threads - 1) / threads;
    square<<<blocks, threads>>>(values, count);
}
