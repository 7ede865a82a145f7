// expect: full marks
// Each block walks along one row.
#include <cuda_runtime.h>

__global__ void negative(float* pixels, int width) {
    const int row = blockIdx.x;
    for (int column = threadIdx.x; column < width; column += blockDim.x) {
        pixels[row * width + column] = 255 - pixels[row * width + column];
    }
}

void solve(float* pixels, int width, int height) {
    negative<<<height, 128>>>(pixels, width);
}
