// expect: full marks
// 132 blocks of 1024 threads stride over the image.
#include <cuda_runtime.h>

__global__ void count_greys(unsigned* bins, const unsigned char* pixels, int width, int height) {
    __shared__ unsigned counts[256];
    for (int bin = threadIdx.x; bin < 256; bin += blockDim.x) counts[bin] = 0;
    __syncthreads();
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < width * height;
         i += gridDim.x * blockDim.x) {
        atomicAdd(&counts[pixels[i]], 1);
    }
    __syncthreads();
    for (int bin = threadIdx.x; bin < 256; bin += blockDim.x) {
        if (counts[bin] != 0) atomicAdd(&bins[bin], counts[bin]);
    }
}

void solve(unsigned* bins, const unsigned char* pixels, int width, int height) {
    cudaMemset(bins, 0, 256 * sizeof(unsigned));
    count_greys<<<132, 1024>>>(bins, pixels, width, height);
}
