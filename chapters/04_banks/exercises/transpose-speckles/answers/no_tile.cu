// expect: less, saying through shared memory
// Removes the race by removing the tile.
#include <cuda_runtime.h>

__global__ void transpose(const float* in, float* out, int width, int height) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < width && y < height) out[x * height + y] = in[y * width + x];
}

void solve(const float* in, float* out, int width, int height) {
    const dim3 grid((width + 31) / 32, (height + 7) / 8);
    transpose<<<grid, dim3(32, 8)>>>(in, out, width, height);
}
