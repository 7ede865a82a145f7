#include <cuda_runtime.h>

__global__ void mirror(float* out, const float* in, int width, int height) {
    // TODO: work out this thread's column, and its row.
    // TODO: if that pixel exists, set it in out from the opposite end of the same row of in.
}

void solve(float* out, const float* in, int width, int height) {
    const dim3 block(32, 8);
    const dim3 grid((width + block.x - 1) / block.x, (height + block.y - 1) / block.y);
    mirror<<<grid, block>>>(out, in, width, height);
}
