// expect: less, saying global store sectors
// Neighbouring blocks, not neighbouring threads, take neighbouring elements.
#include <cuda_runtime.h>

__global__ void add_ten(float* out, const float* in) {
    const int i = threadIdx.x * gridDim.x + blockIdx.x;
    out[i] = in[i] + 10;
}

void solve(float* out, const float* in, int count) {
    const int threads = 256;
    const int blocks = count / threads;  // count is a multiple of 256
    add_ten<<<blocks, threads>>>(out, in);
}
