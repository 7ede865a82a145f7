// expect: less, saying through shared memory
// Drops the tile; a thread walks down 8 rows, and so makes few loads.
#include <cuda_runtime.h>

__device__ int pixel_at(const unsigned char* image, int width, int height, int x, int y) {
    return image[min(max(y, 0), height - 1) * width + min(max(x, 0), width - 1)];
}

__device__ int row_sum(const unsigned char* image, int width, int height, int x, int y) {
    return pixel_at(image, width, height, x - 1, y) + 2 * pixel_at(image, width, height, x, y) +
           pixel_at(image, width, height, x + 1, y);
}

__global__ void blur(const unsigned char* image, unsigned char* result, int width, int height) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int top = blockIdx.y * 8;
    int above = row_sum(image, width, height, x, top - 1);
    int here = row_sum(image, width, height, x, top);
    for (int y = top; x < width && y < min(top + 8, height); ++y) {
        const int below = row_sum(image, width, height, x, y + 1);
        result[y * width + x] = (above + 2 * here + below + 8) / 16;
        above = here;
        here = below;
    }
}

void solve(const unsigned char* image, unsigned char* result, int width, int height) {
    const dim3 grid((width + 127) / 128, (height + 7) / 8);
    blur<<<grid, 128>>>(image, result, width, height);
}
