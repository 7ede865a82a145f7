// expect: less, saying too slow
// One block takes every step, so that a barrier is enough.
#include <cuda_runtime.h>

__device__ float stepped(const float* plate, int x, int y, int width, int height, float rate) {
    const float* row = plate + y * width;
    const float around = plate[max(y - 1, 0) * width + x] +
                         plate[min(y + 1, height - 1) * width + x] + row[max(x - 1, 0)] +
                         row[min(x + 1, width - 1)];
    return row[x] + rate * (around - 4 * row[x]);
}

__global__ void run(float* plate, float* spare, const float* sources, int width, int height,
                    float rate, int steps) {
    for (int step = 0; step < steps; ++step) {
        for (int i = threadIdx.x; i < width * height; i += blockDim.x) {
            spare[i] = sources[i] != 0 ? sources[i] : plate[i];
        }
        __syncthreads();
        for (int i = threadIdx.x; i < width * height; i += blockDim.x) {
            plate[i] = stepped(spare, i % width, i / width, width, height, rate);
        }
        __syncthreads();
    }
}

void solve(float* plate, float* spare, const float* sources, int width, int height, float rate,
           int steps) {
    run<<<1, 256>>>(plate, spare, sources, width, height, rate, steps);
}
