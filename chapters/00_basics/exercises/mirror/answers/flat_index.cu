// expect: full marks
// A grid in one dimension, whose index is divided into a row and a column.
#include <cuda_runtime.h>

__global__ void mirror(float* out, const float* in, int width, int height) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    const int row = i / width;
    const int column = i % width;
    if (row < height) {
        out[row * width + column] = in[row * width + (width - 1 - column)];
    }
}

void solve(float* out, const float* in, int width, int height) {
    mirror<<<(width * height + 255) / 256, 256>>>(out, in, width, height);
}
