// expect: full marks
// A block is one warp, so __syncwarp() is barrier enough.
#include <cuda_runtime.h>

constexpr int side = 32;

__global__ void transpose(const float* in, float* out, int width, int height) {
    __shared__ float tile[side][side + 1];
    const int left = blockIdx.x * side;
    const int top = blockIdx.y * side;
    const int lane = threadIdx.x;
    for (int i = 0; i < side; ++i) {
        if (left + lane < width && top + i < height) {
            tile[i][lane] = in[(top + i) * width + left + lane];
        }
    }
    __syncwarp();
    for (int i = 0; i < side; ++i) {
        if (top + lane < height && left + i < width) {
            out[(left + i) * height + top + lane] = tile[lane][i];
        }
    }
}

void solve(const float* in, float* out, int width, int height) {
    const dim3 grid((width + side - 1) / side, (height + side - 1) / side);
    transpose<<<grid, side>>>(in, out, width, height);
}
