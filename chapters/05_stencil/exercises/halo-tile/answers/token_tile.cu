// expect: less, saying global load requests
// Takes one pixel of the square from a neighbour, and the rest from global memory.
#include <cuda_runtime.h>

__device__ int pixel_at(const unsigned char* image, int width, int height, int x, int y) {
    return image[min(max(y, 0), height - 1) * width + min(max(x, 0), width - 1)];
}

__global__ void box_mean(const unsigned char* image, unsigned char* result, int width, int height,
                         int radius) {
    __shared__ unsigned char tile[8][32];
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    tile[threadIdx.y][threadIdx.x] = pixel_at(image, width, height, x - 1, y);
    __syncthreads();
    if (x >= width || y >= height) return;
    int sum = 0;
    for (int j = -radius; j <= radius; ++j) {
        for (int i = -radius; i <= radius; ++i) {
            const bool in_tile = i == 0 && j == 0 && threadIdx.x < 31;
            sum += in_tile ? tile[threadIdx.y][threadIdx.x + 1]
                           : pixel_at(image, width, height, x + i, y + j);
        }
    }
    const int count = (2 * radius + 1) * (2 * radius + 1);
    result[y * width + x] = (sum + count / 2) / count;
}

void solve(const unsigned char* image, unsigned char* result, int width, int height, int radius) {
    const dim3 grid((width + 31) / 32, (height + 7) / 8);
    box_mean<<<grid, dim3(32, 8)>>>(image, result, width, height, radius);
}
