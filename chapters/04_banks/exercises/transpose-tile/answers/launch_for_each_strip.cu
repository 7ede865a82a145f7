// expect: less, saying launches
// The host loops over the rows of tiles, with a launch for each.
#include <cuda_runtime.h>

constexpr int side = 16;

__global__ void transpose(const float2* in, float2* out, int width, int height, int top) {
    __shared__ float2 tile[side][side + 1];
    const int left = blockIdx.x * side;
    const int along = threadIdx.x;
    const int down = threadIdx.y;

    if (left + along < width && top + down < height) {
        tile[down][along] = in[(top + down) * width + left + along];
    }
    __syncthreads();

    if (top + along < height && left + down < width) {
        out[(left + down) * height + top + along] = tile[along][down];
    }
}

void solve(const float* in, float* out, int width, int height) {
    for (int top = 0; top < height; top += side) {
        transpose<<<(width + side - 1) / side, dim3(side, side)>>>(
            reinterpret_cast<const float2*>(in), reinterpret_cast<float2*>(out), width, height,
            top);
    }
}
