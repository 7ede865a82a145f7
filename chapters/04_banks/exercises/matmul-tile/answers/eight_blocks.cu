// expect: less, saying grows with the input
// Good tiles, but eight blocks do all the work.
#include <cuda_runtime.h>

constexpr int side = 8;

__global__ void multiply(const float* a, const float* b, float* c, int width, int height,
                         int depth) {
    __shared__ float a_tile[side][side];
    __shared__ float b_tile[side][side];
    const int column = threadIdx.x % side;
    const int row = threadIdx.x / side;
    const int across = (width + side - 1) / side;
    for (int n = blockIdx.x; n / across * side < height; n += gridDim.x) {
        const int x = n % across * side + column;
        const int y = n / across * side + row;
        float sum = 0;
        for (int first = 0; first < depth; first += side) {
            const int count = min(side, depth - first);
            a_tile[row][column] = y < height && column < count ? a[y * depth + first + column] : 0;
            b_tile[row][column] = x < width && row < count ? b[(first + row) * width + x] : 0;
            __syncthreads();
            for (int k = 0; k < count; ++k) sum += a_tile[row][k] * b_tile[k][column];
            __syncthreads();
        }
        if (x < width && y < height) c[y * width + x] = sum;
    }
}

void solve(const float* a, const float* b, float* c, int width, int height, int depth) {
    multiply<<<8, side * side>>>(a, b, c, width, height, depth);
}
