// expect: less, saying blocks:
// The host launches the grid again for each turn.
#include <cuda_runtime.h>

__global__ void scale(float* values, float factor, int count) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count) {
        values[i] = factor * values[i];
    }
}

void solve(float* values, float factor, int count) {
    for (int first = 0; first < count; first += 8192) {
        scale<<<64, 128>>>(values + first, factor, count - first);
    }
}
