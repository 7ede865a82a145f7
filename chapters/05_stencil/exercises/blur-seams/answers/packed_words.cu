// expect: full marks
// Four pixels share a word of the tile, and a thread blurs all four, columns first.
#include <cuda_runtime.h>

__device__ int pixel_at(const unsigned char* image, int width, int height, int x, int y) {
    return image[min(max(y, 0), height - 1) * width + min(max(x, 0), width - 1)];
}

__global__ void blur(const unsigned char* image, unsigned char* result, int width, int height) {
    __shared__ unsigned tile[10][33];
    const int left = blockIdx.x * 128;
    const int top = blockIdx.y * 8;
    for (int n = threadIdx.y * 32 + threadIdx.x; n < 10 * 33; n += 256) {
        unsigned word = 0;
        for (int i = 3; i >= 0; --i) {
            word = word << 8 |
                   pixel_at(image, width, height, left + n % 33 * 4 + i - 1, top + n / 33 - 1);
        }
        tile[n / 33][n % 33] = word;
    }
    __syncthreads();
    unsigned columns[6] = {};
    for (int i = 0; i < 6; ++i) {
        for (int j = 0; j < 3; ++j) {
            const unsigned word = tile[threadIdx.y + j][threadIdx.x + i / 4];
            columns[i] += (j == 1 ? 2 : 1) * ((word >> (i % 4 * 8)) & 255);
        }
    }
    const int x = left + 4 * threadIdx.x;
    const int y = top + threadIdx.y;
    for (int i = 0; i < 4 && x + i < width && y < height; ++i) {
        result[y * width + x + i] = (columns[i] + 2 * columns[i + 1] + columns[i + 2] + 8) / 16;
    }
}

void solve(const unsigned char* image, unsigned char* result, int width, int height) {
    const dim3 grid((width + 127) / 128, (height + 7) / 8);
    blur<<<grid, dim3(32, 8)>>>(image, result, width, height);
}
