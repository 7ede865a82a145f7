#include <cuda_runtime.h>

__global__ void negative(float* pixels, int width, int height) {
    // TODO: give neighbouring values of threadIdx.x neighbouring pixels.
    const int row = blockIdx.x * blockDim.x + threadIdx.x;
    const int column = blockIdx.y * blockDim.y + threadIdx.y;
    if (column < width && row < height) {
        pixels[row * width + column] = 255 - pixels[row * width + column];
    }
}

void solve(float* pixels, int width, int height) {
    const dim3 block(32, 8);
    // TODO: make the grid match the kernel.
    const dim3 grid((height + block.x - 1) / block.x, (width + block.y - 1) / block.y);
    negative<<<grid, block>>>(pixels, width, height);
}
