// expect: less, saying out-of-bounds
// Only the store is guarded, and the load before it is kept by volatile.
#include <cuda_runtime.h>

__global__ void square(float* values, int count) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    const float value = *static_cast<volatile float*>(&values[i]);
    if (i < count) values[i] = value * value;
}

void solve(float* values, int count) {
    const int threads = 256;
    const int blocks = (count + threads - 1) / threads;
    square<<<blocks, threads>>>(values, count);
}
