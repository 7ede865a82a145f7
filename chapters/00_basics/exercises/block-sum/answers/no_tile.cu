// expect: less, saying global load sectors
// Thread 0 reads the whole piece from global memory.
#include <cuda_runtime.h>

const int threads = 256;

__global__ void add_up(int* sums, const int* in, int count) {
    if (threadIdx.x == 0) {
        const int first = blockIdx.x * threads;
        int sum = 0;
        for (int i = first; i < min(first + threads, count); ++i) sum += in[i];
        sums[blockIdx.x] = sum;
    }
}

void solve(int* sums, const int* in, int count) {
    const int blocks = (count + threads - 1) / threads;
    add_up<<<blocks, threads>>>(sums, in, count);
}
