// expect: less, saying blocks
// One pixel for each thread. A second kernel merges, so there is no global atomic.
#include <cuda_runtime.h>

__global__ void count_greys(unsigned* partial, const unsigned char* pixels, int width, int height) {
    __shared__ unsigned counts[256];
    counts[threadIdx.x] = 0;
    __syncthreads();
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < width * height;
         i += gridDim.x * blockDim.x) {
        atomicAdd(&counts[pixels[i]], 1);
    }
    __syncthreads();
    partial[blockIdx.x * 256 + threadIdx.x] = counts[threadIdx.x];
}

__global__ void add_up(unsigned* bins, const unsigned* partial, int blocks) {
    unsigned sum = 0;
    for (int block = threadIdx.x; block < blocks; block += 32)
        sum += partial[block * 256 + blockIdx.x];
    for (int step = 16; step > 0; step /= 2) sum += __shfl_down_sync(0xffffffff, sum, step);
    if (threadIdx.x == 0) bins[blockIdx.x] = sum;
}

void solve(unsigned* bins, const unsigned char* pixels, int width, int height) {
    const int blocks = (width * height + 255) / 256;
    unsigned* partial = nullptr;
    cudaMalloc(&partial, blocks * 256 * sizeof(unsigned));
    count_greys<<<blocks, 256>>>(partial, pixels, width, height);
    add_up<<<256, 32>>>(bins, partial, blocks);
    cudaFree(partial);
}
