#include <cuda_runtime.h>

const int threads = 256;

__global__ void reverse(int* values) {
    __shared__ int tile[threads];
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    tile[threadIdx.x] = values[i];
    // TODO: wait until the whole block has filled the tile.
    values[i] = tile[threadIdx.x];  // TODO: take the value from the opposite end of the tile.
}

void solve(int* values, int count) {
    reverse<<<count / threads, threads>>>(values);
}
