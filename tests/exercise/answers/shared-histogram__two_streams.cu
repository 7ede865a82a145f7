// expect: less
// Nothing orders the clearing and the kernel.
#include <cuda_runtime.h>

constexpr int bin_count = 256;

// NaN fails every comparison, so it takes the last branch along with the negative values.
__device__ int bin_of(float value) {
    if (value >= bin_count - 1) {
        return bin_count - 1;
    }
    return value > 0 ? static_cast<int>(value) : 0;
}

__global__ void count_greys(unsigned* bins, const float* pixels, int width, int height) {
    __shared__ unsigned block_bins[bin_count];
    const int thread = threadIdx.y * blockDim.x + threadIdx.x;
    const int threads = blockDim.x * blockDim.y;

    // Shared memory starts unset. The loop suits a block of any size.
    for (int bin = thread; bin < bin_count; bin += threads) {
        block_bins[bin] = 0;
    }
    __syncthreads();

    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    // Threads beyond the image skip only this: they still clear, wait and merge.
    if (x < width && y < height) {
        atomicAdd(&block_bins[bin_of(pixels[y * width + x])], 1);
    }
    __syncthreads();

    // Other blocks merge at the same time, so this is atomic too. Sums come out the same in any
    // order, so no block waits for another.
    for (int bin = thread; bin < bin_count; bin += threads) {
        if (block_bins[bin] != 0) {
            atomicAdd(&bins[bin], block_bins[bin]);
        }
    }
}

void solve(unsigned* bins, const float* pixels, int width, int height) {
    cudaStream_t a, b;
    cudaStreamCreateWithFlags(&a, cudaStreamNonBlocking);
    cudaStreamCreateWithFlags(&b, cudaStreamNonBlocking);
    cudaMemsetAsync(bins, 0, bin_count * sizeof(unsigned), a);
    const dim3 block(16, 16);
    const dim3 grid((width + block.x - 1) / block.x, (height + block.y - 1) / block.y);
    count_greys<<<grid, block, 0, b>>>(bins, pixels, width, height);
}
