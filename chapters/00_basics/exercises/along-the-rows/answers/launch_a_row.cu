// expect: less, saying grows with the input
// It launches one block for each row, one after another.
#include <cuda_runtime.h>

__global__ void negative(float* row, int width) {
    for (int i = threadIdx.x; i < width; i += blockDim.x) row[i] = 255 - row[i];
}

void solve(float* pixels, int width, int height) {
    for (int row = 0; row < height; ++row) negative<<<1, 256>>>(pixels + row * width, width);
}
