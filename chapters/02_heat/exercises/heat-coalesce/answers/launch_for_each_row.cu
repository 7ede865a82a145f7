// expect: less, saying launches
// Its loads coalesce, but each row has a launch of its own.
#include <cuda_runtime.h>

__device__ float stepped(const float* plate, int x, int y, int width, int height, float rate) {
    const float* row = plate + y * width;
    const float around = plate[max(y - 1, 0) * width + x] +
                         plate[min(y + 1, height - 1) * width + x] + row[max(x - 1, 0)] +
                         row[min(x + 1, width - 1)];
    return row[x] + rate * (around - 4 * row[x]);
}

__global__ void blend(float* next, const float* current, int width, int height, float rate, int y) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    if (x < width) next[y * width + x] = stepped(current, x, y, width, height, rate);
}

void solve(float* next, const float* current, int width, int height, float rate) {
    for (int y = 0; y < height; ++y) {
        blend<<<(width + 127) / 128, 128>>>(next, current, width, height, rate, y);
    }
}
