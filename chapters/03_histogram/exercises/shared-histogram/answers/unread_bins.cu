// expect: less, saying through shared memory
// It counts in shared bins that nobody reads, and again in the global ones.
#include <cuda_runtime.h>

__device__ int bin_of(float value) {
    return static_cast<int>(fminf(fmaxf(value, 0.0f), 255.0f));
}

__global__ void count_greys(unsigned* bins, const float* pixels, int width, int height) {
    __shared__ unsigned counts[256];
    counts[threadIdx.x] = 0;
    __syncthreads();
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    const int grey = i < width * height ? bin_of(pixels[i]) : -1;
    const unsigned peers = __match_any_sync(0xffffffff, grey);
    const int lane = threadIdx.x % 32;
    if (grey >= 0 && lane == __ffs(peers) - 1) atomicAdd(&bins[grey], __popc(peers));
    if (grey >= 0) atomicAdd(&counts[grey], 1);
}

void solve(unsigned* bins, const float* pixels, int width, int height) {
    cudaMemset(bins, 0, 256 * sizeof(unsigned));
    count_greys<<<(width * height + 255) / 256, 256>>>(bins, pixels, width, height);
}
