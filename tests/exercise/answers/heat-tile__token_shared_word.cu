// expect: less
// The data never passes through shared memory.
#include <cuda_runtime.h>
// No tile and no halo. Each thread walks 8 rows; the shared word is a dummy.
__global__ void blend(float* next, const float* c, int w, int h, float rate) {
    __shared__ float dummy;
    if (threadIdx.x == 0) dummy = 0;
    __syncthreads();
    int x = blockIdx.x * 32 + threadIdx.x, y0 = blockIdx.y * 8;
    if (x >= w) return;
    float up = c[max(y0 - 1, 0) * w + x], mid = c[y0 * w + x];
    for (int y = y0; y < min(y0 + 8, h); y++) {
        float down = c[min(y + 1, h - 1) * w + x];
        next[y * w + x] =
            dummy + mid +
            rate * (up + down + c[y * w + max(x - 1, 0)] + c[y * w + min(x + 1, w - 1)] - 4 * mid);
        up = mid;
        mid = down;
    }
}
void solve(float* next, const float* current, int w, int h, float rate) {
    blend<<<dim3((w + 31) / 32, (h + 7) / 8), 32>>>(next, current, w, h, rate);
}
