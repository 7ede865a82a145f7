// expect: full marks
// Each warp has bins of its own, in dynamic shared memory.
#include <cuda_runtime.h>

__global__ void count_greys(unsigned* bins, const unsigned char* pixels, int width, int height) {
    extern __shared__ unsigned counts[];
    for (int warp = 0; warp < 8; ++warp) counts[warp * 256 + threadIdx.x] = 0;
    __syncthreads();
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < width * height;
         i += gridDim.x * blockDim.x) {
        atomicAdd(&counts[threadIdx.x / 32 * 256 + pixels[i]], 1);
    }
    __syncthreads();
    unsigned sum = 0;
    for (int warp = 0; warp < 8; ++warp) sum += counts[warp * 256 + threadIdx.x];
    atomicAdd(&bins[threadIdx.x], sum);
}

void solve(unsigned* bins, const unsigned char* pixels, int width, int height) {
    cudaMemset(bins, 0, 256 * sizeof(unsigned));
    count_greys<<<528, 256, 8 * 256 * sizeof(unsigned)>>>(bins, pixels, width, height);
}
