// expect: full marks
// Has no padding: column c of row r is kept at c ^ r.
#include <cuda_runtime.h>

constexpr int side = 32;
constexpr int block_height = 8;

__global__ void transpose(const float* in, float* out, int width, int height) {
    __shared__ float tile[side][side];
    const int left = blockIdx.x * side;
    const int top = blockIdx.y * side;
    const int lane = threadIdx.x;

    for (int row = threadIdx.y; row < side; row += block_height) {
        if (left + lane < width && top + row < height) {
            tile[row][lane ^ row] = in[(top + row) * width + left + lane];
        }
    }
    __syncthreads();

    for (int column = threadIdx.y; column < side; column += block_height) {
        if (left + column < width && top + lane < height) {
            out[(left + column) * height + top + lane] = tile[lane][column ^ lane];
        }
    }
}

void solve(const float* in, float* out, int width, int height) {
    const dim3 grid((width + side - 1) / side, (height + side - 1) / side);
    transpose<<<grid, dim3(side, block_height)>>>(in, out, width, height);
}
