// expect: less, saying grows with the input
// It keeps one block, and launches it again for each piece.
#include <cuda_runtime.h>

__global__ void add(float* sums, const float* a, const float* b, int count) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count) {
        sums[i] = a[i] + b[i];
    }
}

void solve(float* sums, const float* a, const float* b, int count) {
    const int threads = 256;
    for (int first = 0; first < count; first += threads) {
        add<<<1, threads>>>(sums + first, a + first, b + first, count - first);
    }
}
