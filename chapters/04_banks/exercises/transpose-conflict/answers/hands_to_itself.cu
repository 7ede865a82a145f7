// expect: less, saying through shared memory
// Each thread reads back its own cell, so the turn is made in global memory.
#include <cuda_runtime.h>

__global__ void transpose(const float* in, float* out, int width, int height) {
    __shared__ float cells[256];
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < width * height) cells[threadIdx.x] = in[i];
    __syncthreads();
    if (i < width * height) out[i % width * height + i / width] = cells[threadIdx.x];
}

void solve(const float* in, float* out, int width, int height) {
    transpose<<<(width * height + 255) / 256, 256>>>(in, out, width, height);
}
