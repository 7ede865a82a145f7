// expect: less, saying grows with the input
// The loop of the C program, in one thread.
#include <cuda_runtime.h>

__global__ void add_ten(float* out, const float* in) {
    if (blockIdx.x == 0 && threadIdx.x == 0) {
        for (unsigned i = 0; i < gridDim.x * blockDim.x; ++i) {
            out[i] = in[i] + 10;
        }
    }
}

void solve(float* out, const float* in, int count) {
    const int threads = 256;
    const int blocks = count / threads;  // count is a multiple of 256
    add_ten<<<blocks, threads>>>(out, in);
}
