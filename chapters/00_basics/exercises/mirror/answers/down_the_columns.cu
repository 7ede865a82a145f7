// expect: less, saying global store sectors
// threadIdx.x runs down the columns.
#include <cuda_runtime.h>

__global__ void mirror(float* out, const float* in, int width, int height) {
    const int row = blockIdx.x * blockDim.x + threadIdx.x;
    const int column = blockIdx.y * blockDim.y + threadIdx.y;
    if (column < width && row < height) {
        out[row * width + column] = in[row * width + (width - 1 - column)];
    }
}

void solve(float* out, const float* in, int width, int height) {
    const dim3 block(32, 8);
    const dim3 grid((height + 31) / 32, (width + 7) / 8);
    mirror<<<grid, block>>>(out, in, width, height);
}
