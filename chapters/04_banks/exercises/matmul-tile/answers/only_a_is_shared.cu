// expect: full marks
// A thread makes 16 results of a column, so it reuses b from a register and shares only a.
#include <cuda_runtime.h>

constexpr int side = 16;

__global__ void multiply(const float* a, const float* b, float* c, int width, int height,
                         int depth) {
    __shared__ float a_tile[side][side];
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int top = blockIdx.y * side;
    float sums[side] = {};
    for (int first = 0; first < depth; first += side) {
        for (int n = threadIdx.x; n < side * side; n += blockDim.x) {
            const int y = top + n / side;
            const int k = first + n % side;
            a_tile[n / side][n % side] = y < height && k < depth ? a[y * depth + k] : 0;
        }
        __syncthreads();
        for (int k = 0; x < width && k < min(side, depth - first); ++k) {
            const float factor = b[(first + k) * width + x];
            for (int i = 0; i < side; ++i) sums[i] += a_tile[i][k] * factor;
        }
        __syncthreads();
    }
    for (int i = 0; i < side; ++i) {
        if (x < width && top + i < height) c[(top + i) * width + x] = sums[i];
    }
}

void solve(const float* a, const float* b, float* c, int width, int height, int depth) {
    const dim3 grid((width + 63) / 64, (height + side - 1) / side);
    multiply<<<grid, 64>>>(a, b, c, width, height, depth);
}
