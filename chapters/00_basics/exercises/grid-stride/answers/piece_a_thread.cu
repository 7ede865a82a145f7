// expect: less, saying global store sectors
// Each thread takes a run of neighbouring elements.
#include <cuda_runtime.h>

__global__ void scale(float* values, float factor, int count) {
    const int length = (count + 8191) / 8192;
    const int first = (blockIdx.x * blockDim.x + threadIdx.x) * length;
    for (int i = first; i < min(first + length, count); ++i) {
        values[i] = factor * values[i];
    }
}

void solve(float* values, float factor, int count) {
    scale<<<64, 128>>>(values, factor, count);
}
