// expect: full marks
// Each of 1024 blocks stores its counts, and one block of a second kernel adds them up.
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
    for (int block = 0; block < blocks; ++block) sum += partial[block * 256 + threadIdx.x];
    bins[threadIdx.x] = sum;
}

void solve(unsigned* bins, const unsigned char* pixels, int width, int height) {
    const int blocks = 1024;
    unsigned* partial = nullptr;
    cudaMalloc(&partial, blocks * 256 * sizeof(unsigned));
    count_greys<<<blocks, 256>>>(partial, pixels, width, height);
    add_up<<<1, 256>>>(bins, partial, blocks);
    cudaFree(partial);
}
