// expect: full marks
// A while loop, with the size of the grid written as a number.
#include <cuda_runtime.h>

__global__ void scale(float* values, float factor, int count) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    while (i < count) {
        values[i] *= factor;
        i += 8192;
    }
}

void solve(float* values, float factor, int count) {
    scale<<<64, 128>>>(values, factor, count);
}
