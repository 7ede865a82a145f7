// expect: less, saying wrong at 4099x269
// The launch names the block first, which works while the grid would fit in a block.
#include <cuda_runtime.h>

__constant__ unsigned char places[25];

__device__ int pixel_at(const unsigned char* image, int width, int height, int x, int y) {
    return image[min(max(y, 0), height - 1) * width + min(max(x, 0), width - 1)];
}

__global__ void erode(const unsigned char* image, unsigned char* result, int width, int height) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height) return;
    int least = 255;
    for (int n = 0; n < 25; ++n) {
        if (places[n] != 0) {
            least = min(least, pixel_at(image, width, height, x + n % 5 - 2, y + n / 5 - 2));
        }
    }
    result[y * width + x] = least;
}

void solve(const unsigned char* image, const unsigned char* mask, unsigned char* result, int width,
           int height) {
    cudaMemcpyToSymbol(places, mask, sizeof places, 0, cudaMemcpyDeviceToDevice);
    const dim3 grid((width + 31) / 32, (height + 7) / 8);
    const dim3 block(32, 8);
    erode<<<block, grid>>>(image, result, width, height);
}
