// expect: less, saying grows with the input
// One block loops over the whole picture.
#include <cuda_runtime.h>

__global__ void mirror(float* out, const float* in, int width, int height) {
    for (int row = threadIdx.y; row < height; row += blockDim.y) {
        for (int column = threadIdx.x; column < width; column += blockDim.x) {
            out[row * width + column] = in[row * width + (width - 1 - column)];
        }
    }
}

void solve(float* out, const float* in, int width, int height) {
    mirror<<<1, dim3(32, 8)>>>(out, in, width, height);
}
