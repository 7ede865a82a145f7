// expect: less, saying from constant memory
// Writes the sums out by hand, and reads only a half from constant memory.
#include <cuda_runtime.h>

__constant__ float one_half = 0.5f;

__device__ float4 cubic(float p, float q, float r, float s) {
    const float start = (r - p) * one_half;
    const float end = (s - q) * one_half;
    return make_float4(q, start, 3 * (r - q) - 2 * start - end, start + end - 2 * (r - q));
}

__global__ void find_patches(const unsigned char* image, float* table, int width, int height) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height) return;
    float4 columns[4];
    for (int i = 0; i < 4; ++i) {
        const unsigned char* top = image + min(max(x + i - 1, 0), width - 1);
        const auto f = [&](int j) { return top[min(max(y + j, 0), height - 1) * width]; };
        columns[i] = cubic(f(-1), f(0), f(1), f(2));
    }
    float4* entry = reinterpret_cast<float4*>(table) + 4 * (y * width + x);
    entry[0] = cubic(columns[0].x, columns[1].x, columns[2].x, columns[3].x);
    entry[1] = cubic(columns[0].y, columns[1].y, columns[2].y, columns[3].y);
    entry[2] = cubic(columns[0].z, columns[1].z, columns[2].z, columns[3].z);
    entry[3] = cubic(columns[0].w, columns[1].w, columns[2].w, columns[3].w);
}

void solve(const unsigned char* image, float* table, int width, int height) {
    const dim3 grid((width + 31) / 32, (height + 7) / 8);
    find_patches<<<grid, dim3(32, 8)>>>(image, table, width, height);
}
