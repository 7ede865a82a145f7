// expect: less, saying at size 4099x269
// A good tile, but one block walks over the whole image.
#include <cuda_runtime.h>

__device__ int pixel_at(const unsigned char* image, int width, int height, int x, int y) {
    return image[min(max(y, 0), height - 1) * width + min(max(x, 0), width - 1)];
}

__global__ void box_mean(const unsigned char* image, unsigned char* result, int width, int height,
                         int radius) {
    __shared__ unsigned char tile[30][30];
    const int side = 16 + 2 * radius;
    for (int top = 0; top < height; top += 16) {
        for (int left = 0; left < width; left += 16) {
            for (int n = threadIdx.y * 16 + threadIdx.x; n < side * side; n += 256) {
                tile[n / side][n % side] = pixel_at(image, width, height, left + n % side - radius,
                                                    top + n / side - radius);
            }
            __syncthreads();
            int sum = 0;
            for (int j = 0; j <= 2 * radius; ++j) {
                for (int i = 0; i <= 2 * radius; ++i) sum += tile[threadIdx.y + j][threadIdx.x + i];
            }
            const int x = left + threadIdx.x;
            const int y = top + threadIdx.y;
            const int count = (2 * radius + 1) * (2 * radius + 1);
            if (x < width && y < height) result[y * width + x] = (sum + count / 2) / count;
            __syncthreads();
        }
    }
}

void solve(const unsigned char* image, unsigned char* result, int width, int height, int radius) {
    box_mean<<<1, dim3(16, 16)>>>(image, result, width, height, radius);
}
