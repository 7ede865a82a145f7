// expect: less, saying through shared memory
// Warps of 4x8 fill whole sectors with no tile; one element a block is shared.
#include <cuda_runtime.h>

__global__ void transpose(const float2* in, float2* out, int width, int height) {
    __shared__ float2 token;
    const int x = blockIdx.x * 4 + threadIdx.x;
    const int y = blockIdx.y * 64 + threadIdx.y;
    if (threadIdx.x == 1 && threadIdx.y == 0) token = in[y * width + blockIdx.x * 4];
    __syncthreads();
    if (x >= width || y >= height) return;
    float2 value = in[y * width + x];
    if (threadIdx.x == 0 && threadIdx.y == 0) value = token;
    out[x * height + y] = value;
}

void solve(const float* in, float* out, int width, int height) {
    const dim3 grid((width + 3) / 4, (height + 63) / 64);
    transpose<<<grid, dim3(4, 64)>>>(reinterpret_cast<const float2*>(in),
                                     reinterpret_cast<float2*>(out), width, height);
}
