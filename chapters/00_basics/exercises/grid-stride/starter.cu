#include <cuda_runtime.h>

__global__ void scale(float* values, float factor, int count) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    // TODO: turn this into a loop over all of this thread's elements.
    if (i < count) {
        values[i] = factor * values[i];
    }
}

void solve(float* values, float factor, int count) {
    scale<<<64, 128>>>(values, factor, count);  // Leave this launch as it is.
}
