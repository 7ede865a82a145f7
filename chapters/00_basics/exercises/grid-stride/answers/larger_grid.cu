// expect: less, saying blocks:
// It makes the grid grow, and has no loop.
#include <cuda_runtime.h>

__global__ void scale(float* values, float factor, int count) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count) {
        values[i] = factor * values[i];
    }
}

void solve(float* values, float factor, int count) {
    scale<<<(count + 127) / 128, 128>>>(values, factor, count);
}
