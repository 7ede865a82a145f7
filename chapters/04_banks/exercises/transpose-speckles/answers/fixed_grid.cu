// expect: less, saying never written
// Adds the barrier, but launches 32x32 blocks whatever the size.
#include <cuda_runtime.h>

constexpr int side = 32;

__global__ void transpose(const float* in, float* out, int width, int height) {
    __shared__ float tile[side][side + 1];

    const int in_x = blockIdx.x * side + threadIdx.x;
    const int in_y = blockIdx.y * side + threadIdx.y;
    if (in_x < width && in_y < height) {
        tile[threadIdx.y][threadIdx.x] = in[in_y * width + in_x];
    }

    __syncthreads();

    const int out_x = blockIdx.y * side + threadIdx.x;
    const int out_y = blockIdx.x * side + threadIdx.y;
    if (out_x < height && out_y < width) {
        out[out_y * height + out_x] = tile[threadIdx.x][threadIdx.y];
    }
}

void solve(const float* in, float* out, int width, int height) {
    const dim3 grid(32, 32);
    transpose<<<grid, dim3(side, side)>>>(in, out, width, height);
}
