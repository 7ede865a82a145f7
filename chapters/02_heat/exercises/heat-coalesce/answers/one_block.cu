// expect: less, saying grows with the input
// Its loads coalesce, but one block does all the work.
#include <cuda_runtime.h>

__device__ float stepped(const float* plate, int x, int y, int width, int height, float rate) {
    const float* row = plate + y * width;
    const float around = plate[max(y - 1, 0) * width + x] +
                         plate[min(y + 1, height - 1) * width + x] + row[max(x - 1, 0)] +
                         row[min(x + 1, width - 1)];
    return row[x] + rate * (around - 4 * row[x]);
}

__global__ void blend(float* next, const float* current, int width, int height, float rate) {
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < width * height;
         i += gridDim.x * blockDim.x) {
        next[i] = stepped(current, i % width, i / width, width, height, rate);
    }
}

void solve(float* next, const float* current, int width, int height, float rate) {
    blend<<<1, 1024>>>(next, current, width, height, rate);
}
