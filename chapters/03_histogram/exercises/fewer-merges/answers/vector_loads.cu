// expect: full marks
// A thread loads four pixels at a time, and a block counts 4096.
#include <cuda_runtime.h>

__global__ void count_greys(unsigned* bins, const unsigned char* pixels, int width, int height) {
    __shared__ unsigned counts[256];
    counts[threadIdx.x] = 0;
    __syncthreads();
    const int count = width * height;
    const int first = blockIdx.x * blockDim.x + threadIdx.x;
    for (int i = first; i < count / 4; i += gridDim.x * blockDim.x) {
        const uchar4 four = reinterpret_cast<const uchar4*>(pixels)[i];
        atomicAdd(&counts[four.x], 1);
        atomicAdd(&counts[four.y], 1);
        atomicAdd(&counts[four.z], 1);
        atomicAdd(&counts[four.w], 1);
    }
    if (first < count % 4) atomicAdd(&counts[pixels[count - 1 - first]], 1);
    __syncthreads();
    atomicAdd(&bins[threadIdx.x], counts[threadIdx.x]);
}

void solve(unsigned* bins, const unsigned char* pixels, int width, int height) {
    cudaMemset(bins, 0, 256 * sizeof(unsigned));
    count_greys<<<(width * height + 4095) / 4096, 256>>>(bins, pixels, width, height);
}
