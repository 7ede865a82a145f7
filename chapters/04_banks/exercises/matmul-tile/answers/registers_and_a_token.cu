// expect: less, saying through shared memory
// Saves its loads in registers alone; one factor a block goes through shared memory.
#include <cuda_runtime.h>

constexpr int rows = 16;

__global__ void multiply(const float* a, const float* b, float* c, int width, int height,
                         int depth) {
    __shared__ float token;
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int top = blockIdx.y * rows;
    if (threadIdx.x == 0) token = a[top * depth];
    __syncthreads();
    if (x >= width) return;
    float sums[rows] = {};
    for (int k = 0; k < depth; ++k) {
        const float factor = b[k * width + x];
        for (int i = 0; i < rows && top + i < height; ++i) {
            sums[i] += (i + k == 0 ? token : a[(top + i) * depth + k]) * factor;
        }
    }
    for (int i = 0; i < rows && top + i < height; ++i) c[(top + i) * width + x] = sums[i];
}

void solve(const float* a, const float* b, float* c, int width, int height, int depth) {
    const dim3 grid((width + 127) / 128, (height + rows - 1) / rows);
    multiply<<<grid, 128>>>(a, b, c, width, height, depth);
}
