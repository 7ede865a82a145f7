// expect: full marks
// Each thread slides a sum down its column, and the block shares one row of those sums.
#include <cuda_runtime.h>

__device__ int pixel_at(const unsigned char* image, int width, int height, int x, int y) {
    return image[min(max(y, 0), height - 1) * width + min(max(x, 0), width - 1)];
}

__global__ void box_mean(const unsigned char* image, unsigned char* result, int width, int height,
                         int radius) {
    extern __shared__ int columns[];
    const int made = blockDim.x - 2 * radius;
    const int thread = threadIdx.x;
    const int x = static_cast<int>(blockIdx.x) * made + thread - radius;
    const int top = blockIdx.y * 16;
    int column = 0;
    for (int j = -radius; j < radius; ++j) column += pixel_at(image, width, height, x, top + j);
    for (int y = top; y < min(top + 16, height); ++y) {
        column += pixel_at(image, width, height, x, y + radius);
        columns[thread] = column;
        column -= pixel_at(image, width, height, x, y - radius);
        __syncthreads();
        if (thread >= radius && thread < made + radius && x < width) {
            int sum = 0;
            for (int i = -radius; i <= radius; ++i) sum += columns[thread + i];
            const int count = (2 * radius + 1) * (2 * radius + 1);
            result[y * width + x] = (sum + count / 2) / count;
        }
        __syncthreads();
    }
}

void solve(const unsigned char* image, unsigned char* result, int width, int height, int radius) {
    const int made = 64 - 2 * radius;
    const dim3 grid((width + made - 1) / made, (height + 15) / 16);
    box_mean<<<grid, 64, 64 * sizeof(int)>>>(image, result, width, height, radius);
}
