// expect: less, saying through shared memory
// It drops the shared bins, and the fault with them.
#include <cuda_runtime.h>

__global__ void count_greys(unsigned* bins, const unsigned char* pixels, int width, int height) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < width * height) atomicAdd(&bins[pixels[i]], 1);
}

void solve(unsigned* bins, const unsigned char* pixels, int width, int height) {
    cudaMemset(bins, 0, 256 * sizeof(unsigned));
    count_greys<<<(width * height + 255) / 256, 256>>>(bins, pixels, width, height);
}
