// expect: full marks
// Keeps real and imaginary parts in two tiles of 32x32, with four elements a thread.
#include <cuda_runtime.h>

constexpr int side = 32;

__global__ void transpose(const float2* in, float2* out, int width, int height) {
    __shared__ float real[side][side + 1];
    __shared__ float imaginary[side][side + 1];
    const int left = blockIdx.x * side;
    const int top = blockIdx.y * side;
    const int lane = threadIdx.x;
    for (int i = threadIdx.y; i < side; i += blockDim.y) {
        if (left + lane >= width || top + i >= height) continue;
        const float2 value = in[(top + i) * width + left + lane];
        real[i][lane] = value.x;
        imaginary[i][lane] = value.y;
    }
    __syncthreads();
    for (int i = threadIdx.y; i < side; i += blockDim.y) {
        if (top + lane >= height || left + i >= width) continue;
        out[(left + i) * height + top + lane] = make_float2(real[lane][i], imaginary[lane][i]);
    }
}

void solve(const float* in, float* out, int width, int height) {
    const dim3 grid((width + side - 1) / side, (height + side - 1) / side);
    transpose<<<grid, dim3(side, 8)>>>(reinterpret_cast<const float2*>(in),
                                       reinterpret_cast<float2*>(out), width, height);
}
