#include <cuda_runtime.h>

__global__ void add_ten(float* out, const float* in) {
    // TODO: work out the index i of this thread's element.
    // TODO: set that one element of out.
}

void solve(float* out, const float* in, int count) {
    const int threads = 256;
    const int blocks = count / threads;  // count is a multiple of 256
    add_ten<<<blocks, threads>>>(out, in);
}
