#include <cuda_runtime.h>

__global__ void negative(float* pixels, int width, int height) {
    const int column = blockIdx.x * blockDim.x + threadIdx.x;
    const int row = blockIdx.y * blockDim.y + threadIdx.y;
    if (column < width && row < height) {
        pixels[row * width + column] = 255 - pixels[row * width + column];
    }
}

void solve(float* pixels, int width, int height) {
    const dim3 block(32, 8);
    const dim3 grid((width + block.x - 1) / block.x, (height + block.y - 1) / block.y);
    negative<<<grid, block>>>(pixels, width, height);
}
