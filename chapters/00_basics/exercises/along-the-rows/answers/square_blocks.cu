// expect: less, saying global load sectors
// It changes only the shape of the blocks, which halves the waste.
#include <cuda_runtime.h>

__global__ void negative(float* pixels, int width, int height) {
    const int row = blockIdx.x * blockDim.x + threadIdx.x;
    const int column = blockIdx.y * blockDim.y + threadIdx.y;
    if (column < width && row < height) {
        pixels[row * width + column] = 255 - pixels[row * width + column];
    }
}

void solve(float* pixels, int width, int height) {
    const dim3 block(16, 16);
    const dim3 grid((height + block.x - 1) / block.x, (width + block.y - 1) / block.y);
    negative<<<grid, block>>>(pixels, width, height);
}
