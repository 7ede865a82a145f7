// expect: less, saying global atomic turns
// The largest block that there is, but still one pixel for each thread.
#include <cuda_runtime.h>

__global__ void count_greys(unsigned* bins, const unsigned char* pixels, int width, int height) {
    __shared__ unsigned counts[256];
    for (int bin = threadIdx.x; bin < 256; bin += blockDim.x) counts[bin] = 0;
    __syncthreads();
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < width * height) atomicAdd(&counts[pixels[i]], 1);
    __syncthreads();
    for (int bin = threadIdx.x; bin < 256; bin += blockDim.x) {
        if (counts[bin] != 0) atomicAdd(&bins[bin], counts[bin]);
    }
}

void solve(unsigned* bins, const unsigned char* pixels, int width, int height) {
    cudaMemset(bins, 0, 256 * sizeof(unsigned));
    count_greys<<<(width * height + 1023) / 1024, 1024>>>(bins, pixels, width, height);
}
