// expect: less, saying through shared memory
// Shuffles bring the neighbours. One cell of each block goes through shared memory.
#include <cuda_runtime.h>

__device__ float at(const float* plate, int x, int y, int width, int height) {
    return plate[min(max(y, 0), height - 1) * width + min(max(x, 0), width - 1)];
}

__global__ void blend(float* next, const float* current, int width, int height, float rate) {
    __shared__ float corner;
    const int lane = threadIdx.x;
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    const float centre = at(current, x, y, width, height);
    if (lane == 0 && threadIdx.y == 0) corner = centre;
    __syncthreads();
    float left = __shfl_up_sync(0xffffffff, centre, 1);
    float right = __shfl_down_sync(0xffffffff, centre, 1);
    if (x >= width || y >= height) return;
    if (lane == 0) left = at(current, x - 1, y, width, height);
    if (lane == 31) right = at(current, x + 1, y, width, height);
    if (lane == 1 && threadIdx.y == 0) left = corner;
    const float up = at(current, x, y - 1, width, height);
    const float down = at(current, x, y + 1, width, height);
    next[y * width + x] = centre + rate * (up + down + left + right - 4 * centre);
}

void solve(float* next, const float* current, int width, int height, float rate) {
    blend<<<dim3((width + 31) / 32, (height + 7) / 8), dim3(32, 8)>>>(next, current, width, height,
                                                                      rate);
}
