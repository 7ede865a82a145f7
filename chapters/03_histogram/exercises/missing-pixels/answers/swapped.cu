// expect: less, saying 4099x513
// The grid and the block are swapped, which works only for a small image.
#include <cuda_runtime.h>

__global__ void count_greys(unsigned* bins, const unsigned char* pixels, int width, int height) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < width * height) atomicAdd(&bins[pixels[i]], 1);
}

void solve(unsigned* bins, const unsigned char* pixels, int width, int height) {
    cudaMemset(bins, 0, 256 * sizeof(unsigned));
    count_greys<<<256, (width * height + 255) / 256>>>(bins, pixels, width, height);
}
