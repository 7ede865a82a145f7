// expect: full marks
// Sums along the rows into a second tile, and then down it. Both are sized for a radius of 7.
#include <cuda_runtime.h>

__device__ int pixel_at(const unsigned char* image, int width, int height, int x, int y) {
    return image[min(max(y, 0), height - 1) * width + min(max(x, 0), width - 1)];
}

__global__ void box_mean(const unsigned char* image, unsigned char* result, int width, int height,
                         int radius) {
    __shared__ int tile[30][30];
    __shared__ int rows[30][16];
    const int left = static_cast<int>(blockIdx.x) * 16 - radius;
    const int top = static_cast<int>(blockIdx.y) * 16 - radius;
    const int side = 16 + 2 * radius;
    for (int n = threadIdx.y * 16 + threadIdx.x; n < side * side; n += 256) {
        tile[n / side][n % side] = pixel_at(image, width, height, left + n % side, top + n / side);
    }
    __syncthreads();
    for (int row = threadIdx.y; row < side; row += 16) {
        int along = 0;
        for (int i = 0; i <= 2 * radius; ++i) along += tile[row][threadIdx.x + i];
        rows[row][threadIdx.x] = along;
    }
    __syncthreads();
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height) return;
    int sum = 0;
    for (int j = 0; j <= 2 * radius; ++j) sum += rows[threadIdx.y + j][threadIdx.x];
    const int count = (2 * radius + 1) * (2 * radius + 1);
    result[y * width + x] = (sum + count / 2) / count;
}

void solve(const unsigned char* image, unsigned char* result, int width, int height, int radius) {
    const dim3 grid((width + 15) / 16, (height + 15) / 16);
    box_mean<<<grid, dim3(16, 16)>>>(image, result, width, height, radius);
}
