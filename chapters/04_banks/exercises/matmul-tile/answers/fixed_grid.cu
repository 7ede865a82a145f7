// expect: less, saying wrong at 4099x269
// Good tiles, but 32x32 blocks whatever the size, with no stride.
#include <cuda_runtime.h>

constexpr int side = 16;

__global__ void multiply(const float* a, const float* b, float* c, int width, int height,
                         int depth) {
    __shared__ float a_tile[side][side];
    __shared__ float b_tile[side][side];
    const int column = threadIdx.x;
    const int row = threadIdx.y;
    const int x = blockIdx.x * side + column;
    const int y = blockIdx.y * side + row;

    float sum = 0;
    for (int first = 0; first < depth; first += side) {
        const int a_column = first + column;
        const int b_row = first + row;
        a_tile[row][column] = y < height && a_column < depth ? a[y * depth + a_column] : 0.0f;
        b_tile[row][column] = x < width && b_row < depth ? b[b_row * width + x] : 0.0f;
        __syncthreads();

        for (int k = 0; k < side; ++k) {
            sum += a_tile[row][k] * b_tile[k][column];
        }
        __syncthreads();
    }

    if (x < width && y < height) {
        c[y * width + x] = sum;
    }
}

void solve(const float* a, const float* b, float* c, int width, int height, int depth) {
    const dim3 grid(32, 32);
    multiply<<<grid, dim3(side, side)>>>(a, b, c, width, height, depth);
}
