// expect: full marks
// Every thread adds to one shared word, with an atomic.
#include <cuda_runtime.h>

const int threads = 256;

__global__ void add_up(int* sums, const int* in, int count) {
    __shared__ int sum;
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (threadIdx.x == 0) sum = 0;
    __syncthreads();
    if (i < count) atomicAdd(&sum, in[i]);
    __syncthreads();
    if (threadIdx.x == 0) sums[blockIdx.x] = sum;
}

void solve(int* sums, const int* in, int count) {
    const int blocks = (count + threads - 1) / threads;
    add_up<<<blocks, threads>>>(sums, in, count);
}
