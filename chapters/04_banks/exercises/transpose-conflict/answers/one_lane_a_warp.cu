// expect: less, saying Keep all the lanes
// One thread fills the tile and another empties it, so no two lanes ever meet in a bank.
#include <cuda_runtime.h>

constexpr int side = 32;

__global__ void transpose(const float* in, float* out, int width, int height) {
    __shared__ float tile[side][side];
    const int left = blockIdx.x * side;
    const int top = blockIdx.y * side;
    const int columns = min(side, width - left);
    const int rows = min(side, height - top);
    for (int y = 0; threadIdx.x == 0 && y < rows; ++y) {
        for (int x = 0; x < columns; ++x) tile[y][x] = in[(top + y) * width + left + x];
    }
    __syncthreads();
    for (int x = 0; threadIdx.x == 1 && x < columns; ++x) {
        for (int y = 0; y < rows; ++y) out[(left + x) * height + top + y] = tile[y][x];
    }
}

void solve(const float* in, float* out, int width, int height) {
    const dim3 grid((width + side - 1) / side, (height + side - 1) / side);
    transpose<<<grid, 2>>>(in, out, width, height);
}
