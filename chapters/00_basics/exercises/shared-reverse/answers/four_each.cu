// expect: full marks
// Blocks of 64 threads move four elements each.
#include <cuda_runtime.h>

__global__ void reverse(int* values) {
    __shared__ int tile[256];
    int* piece = values + 256 * blockIdx.x;
    for (int i = threadIdx.x; i < 256; i += 64) tile[i] = piece[i];
    __syncthreads();
    for (int i = threadIdx.x; i < 256; i += 64) piece[i] = tile[255 - i];
}

void solve(int* values, int count) {
    reverse<<<count / 256, 64>>>(values);
}
