// expect: less, saying grows with the input
// It launches one block for each piece, one after another.
#include <cuda_runtime.h>

const int threads = 256;

__global__ void add_up(int* sums, const int* in, int count) {
    __shared__ int tile[threads];
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    tile[threadIdx.x] = i < count ? in[i] : 0;
    __syncthreads();
    if (threadIdx.x == 0) {
        int sum = tile[0];
        for (int k = 1; k < threads; ++k) {
            sum += tile[k];
        }
        sums[blockIdx.x] = sum;
    }
}

void solve(int* sums, const int* in, int count) {
    for (int first = 0; first < count; first += threads) {
        add_up<<<1, threads>>>(sums + first / threads, in + first, count - first);
    }
}
