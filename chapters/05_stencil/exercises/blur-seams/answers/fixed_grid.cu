// expect: less, saying never written
// Mends the seams, but launches 64x64 blocks whatever the size.
#include <cuda_runtime.h>

__device__ int pixel_at(const unsigned char* image, int width, int height, int x, int y) {
    return image[min(max(y, 0), height - 1) * width + min(max(x, 0), width - 1)];
}

__global__ void blur(const unsigned char* image, unsigned char* result, int width, int height) {
    __shared__ unsigned char tile[8][32];
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    tile[threadIdx.y][threadIdx.x] = pixel_at(image, width, height, x, y);
    __syncthreads();
    if (x >= width || y >= height) return;
    int sum = 0;
    for (int dy = -1; dy <= 1; ++dy) {
        for (int dx = -1; dx <= 1; ++dx) {
            const unsigned column = threadIdx.x + dx;
            const unsigned row = threadIdx.y + dy;
            const int pixel = column < 32 && row < 8
                                  ? tile[row][column]
                                  : pixel_at(image, width, height, x + dx, y + dy);
            sum += (2 - abs(dx)) * (2 - abs(dy)) * pixel;
        }
    }
    result[y * width + x] = (sum + 8) / 16;
}

void solve(const unsigned char* image, unsigned char* result, int width, int height) {
    const dim3 grid(64, 64);
    blur<<<grid, dim3(32, 8)>>>(image, result, width, height);
}
