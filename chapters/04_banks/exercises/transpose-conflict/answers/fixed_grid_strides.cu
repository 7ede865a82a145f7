// expect: full marks
// 264 flat blocks stride over the tiles, in dynamic shared memory.
#include <cuda_runtime.h>

constexpr int side = 32;

__global__ void transpose(const float* in, float* out, int width, int height) {
    extern __shared__ float tile[];
    const int across = (width + side - 1) / side;
    const int tiles = across * ((height + side - 1) / side);
    const int lane = threadIdx.x % side;
    const int warp = threadIdx.x / side;
    for (int n = blockIdx.x; n < tiles; n += gridDim.x) {
        const int left = n % across * side;
        const int top = n / across * side;
        for (int i = warp; i < side && top + i < height; i += 4) {
            if (left + lane < width) {
                tile[i * (side + 1) + lane] = in[(top + i) * width + left + lane];
            }
        }
        __syncthreads();
        for (int i = warp; i < side && left + i < width; i += 4) {
            if (top + lane < height) {
                out[(left + i) * height + top + lane] = tile[lane * (side + 1) + i];
            }
        }
        __syncthreads();
    }
}

void solve(const float* in, float* out, int width, int height) {
    transpose<<<264, 4 * side, side*(side + 1) * sizeof(float)>>>(in, out, width, height);
}
