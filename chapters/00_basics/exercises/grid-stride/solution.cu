#include <cuda_runtime.h>

__global__ void scale(float* values, float factor, int count) {
    const int first = blockIdx.x * blockDim.x + threadIdx.x;
    const int stride = gridDim.x * blockDim.x;
    for (int i = first; i < count; i += stride) {
        values[i] = factor * values[i];
    }
}

void solve(float* values, float factor, int count) {
    scale<<<64, 128>>>(values, factor, count);  // Leave this launch as it is.
}
