// expect: less, saying launches
// Each row has a launch of its own.
#include <cuda_runtime.h>

__global__ void count_greys(unsigned* bins, const unsigned char* pixels, int width, int height) {
    __shared__ unsigned counts[256];
    counts[threadIdx.x] = 0;
    __syncthreads();
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < width * height) atomicAdd(&counts[pixels[i]], 1);
    __syncthreads();
    atomicAdd(&bins[threadIdx.x], counts[threadIdx.x]);
}

void solve(unsigned* bins, const unsigned char* pixels, int width, int height) {
    cudaMemset(bins, 0, 256 * sizeof(unsigned));
    for (int y = 0; y < height; ++y) {
        count_greys<<<(width + 255) / 256, 256>>>(bins, pixels + y * width, width, 1);
    }
}
