// expect: less, saying global store sectors
// One thread loops over each row.
#include <cuda_runtime.h>

__global__ void mirror(float* out, const float* in, int width, int height) {
    const int row = blockIdx.y * blockDim.y + threadIdx.y;
    if (blockIdx.x == 0 && threadIdx.x == 0 && row < height) {
        for (int column = 0; column < width; ++column) {
            out[row * width + column] = in[row * width + (width - 1 - column)];
        }
    }
}

void solve(float* out, const float* in, int width, int height) {
    const dim3 block(32, 8);
    const dim3 grid((width + block.x - 1) / block.x, (height + block.y - 1) / block.y);
    mirror<<<grid, block>>>(out, in, width, height);
}
