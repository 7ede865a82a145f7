// expect: less, saying race
// Spare threads all take the last element.
#include <cuda_runtime.h>

__global__ void square(float* values, int count) {
    const int thread = blockIdx.x * blockDim.x + threadIdx.x;
    const int i = min(thread, count - 1);
    values[i] = values[i] * values[i];
}

void solve(float* values, int count) {
    const int threads = 256;
    const int blocks = (count + threads - 1) / threads;
    square<<<blocks, threads>>>(values, count);
}
