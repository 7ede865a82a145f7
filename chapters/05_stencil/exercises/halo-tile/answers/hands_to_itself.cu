// expect: less, saying through shared memory
// A thread keeps the row sums of its own column in shared memory, and shares none.
#include <cuda_runtime.h>

__device__ int pixel_at(const unsigned char* image, int width, int height, int x, int y) {
    return image[min(max(y, 0), height - 1) * width + min(max(x, 0), width - 1)];
}

__global__ void box_mean(const unsigned char* image, unsigned char* result, int width, int height,
                         int radius) {
    __shared__ int rows[32 + 14][64];
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int top = blockIdx.y * 32;
    for (int j = 0; j < 32 + 2 * radius; ++j) {
        int along = 0;
        for (int i = -radius; i <= radius; ++i) {
            along += pixel_at(image, width, height, x + i, top + j - radius);
        }
        rows[j][threadIdx.x] = along;
    }
    __syncthreads();
    for (int y = top; x < width && y < min(top + 32, height); ++y) {
        int sum = 0;
        for (int j = 0; j <= 2 * radius; ++j) sum += rows[y - top + j][threadIdx.x];
        const int count = (2 * radius + 1) * (2 * radius + 1);
        result[y * width + x] = (sum + count / 2) / count;
    }
}

void solve(const unsigned char* image, unsigned char* result, int width, int height, int radius) {
    const dim3 grid((width + 63) / 64, (height + 31) / 32);
    box_mean<<<grid, 64>>>(image, result, width, height, radius);
}
