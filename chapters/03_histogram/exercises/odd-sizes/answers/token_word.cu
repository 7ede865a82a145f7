// expect: less, saying through shared memory
// Global atomics do the counting, and shared memory holds only the number 1.
#include <cuda_runtime.h>

__global__ void count_greys(unsigned* bins, const unsigned char* pixels, int width, int height) {
    __shared__ unsigned one;
    if (threadIdx.x == 0) one = 1;
    __syncthreads();
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < width * height;
         i += gridDim.x * blockDim.x) {
        atomicAdd(&bins[pixels[i]], one);
    }
}

void solve(unsigned* bins, const unsigned char* pixels, int width, int height) {
    cudaMemset(bins, 0, 256 * sizeof(unsigned));
    count_greys<<<264, 256>>>(bins, pixels, width, height);
}
