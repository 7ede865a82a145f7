// expect: less, saying grows with the input
// One block walks over the whole picture.
#include <cuda_runtime.h>

__global__ void negative(float* pixels, int count) {
    for (int i = threadIdx.x; i < count; i += blockDim.x) pixels[i] = 255 - pixels[i];
}

void solve(float* pixels, int width, int height) {
    negative<<<1, 256>>>(pixels, width * height);
}
