// expect: less, saying launches
// The host loops over the rows, with a launch for each.
#include <cuda_runtime.h>

__constant__ unsigned char places[25];

__device__ int pixel_at(const unsigned char* image, int width, int height, int x, int y) {
    return image[min(max(y, 0), height - 1) * width + min(max(x, 0), width - 1)];
}

__global__ void erode(const unsigned char* image, unsigned char* result, int width, int height,
                      int y) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    if (x >= width) return;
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
    for (int y = 0; y < height; ++y) {
        erode<<<(width + 63) / 64, 64>>>(image, result, width, height, y);
    }
}
