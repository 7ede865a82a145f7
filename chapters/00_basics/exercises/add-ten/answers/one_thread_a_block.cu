// expect: less, saying global store sectors
// The first thread of each block does the work of the whole block.
#include <cuda_runtime.h>

__global__ void add_ten(float* out, const float* in) {
    if (threadIdx.x == 0) {
        for (unsigned i = blockIdx.x * 256; i < (blockIdx.x + 1) * 256; ++i) {
            out[i] = in[i] + 10;
        }
    }
}

void solve(float* out, const float* in, int count) {
    const int threads = 256;
    const int blocks = count / threads;  // count is a multiple of 256
    add_ten<<<blocks, threads>>>(out, in);
}
