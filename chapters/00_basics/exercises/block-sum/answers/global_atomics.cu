// expect: less, saying global atomic turns
// Every thread adds to the sum in global memory.
#include <cuda_runtime.h>

const int threads = 256;

__global__ void add_up(int* sums, const int* in, int count) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count) atomicAdd(&sums[blockIdx.x], in[i]);
}

void solve(int* sums, const int* in, int count) {
    const int blocks = (count + threads - 1) / threads;
    cudaMemset(sums, 0, blocks * sizeof(int));
    add_up<<<blocks, threads>>>(sums, in, count);
}
