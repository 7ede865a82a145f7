// expect: full marks
// A tile of 64x64, padded by three words, with sixteen elements a thread.
#include <cuda_runtime.h>

constexpr int side = 64;

__global__ void transpose(const float* in, float* out, int width, int height) {
    __shared__ float tile[side][side + 3];
    const int left = blockIdx.x * side;
    const int top = blockIdx.y * side;
    for (int cell = threadIdx.x; cell < side * side; cell += blockDim.x) {
        const int x = cell % side;
        const int y = cell / side;
        if (left + x < width && top + y < height) tile[y][x] = in[(top + y) * width + left + x];
    }
    __syncthreads();
    for (int cell = threadIdx.x; cell < side * side; cell += blockDim.x) {
        const int x = cell / side;
        const int y = cell % side;
        if (left + x < width && top + y < height) out[(left + x) * height + top + y] = tile[y][x];
    }
}

void solve(const float* in, float* out, int width, int height) {
    const dim3 grid((width + side - 1) / side, (height + side - 1) / side);
    transpose<<<grid, 256>>>(in, out, width, height);
}
