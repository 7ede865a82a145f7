// expect: full marks
// One kernel works out every change, and a second adds the changes to the plate.
#include <cuda_runtime.h>

__device__ float stepped(const float* plate, int x, int y, int width, int height, float rate) {
    const float* row = plate + y * width;
    const float around = plate[max(y - 1, 0) * width + x] +
                         plate[min(y + 1, height - 1) * width + x] + row[max(x - 1, 0)] +
                         row[min(x + 1, width - 1)];
    return row[x] + rate * (around - 4 * row[x]);
}

__global__ void pin(float* plate, const float* sources, int count) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count && sources[i] != 0) plate[i] = sources[i];
}

__global__ void find_changes(float* changes, const float* plate, int width, int height,
                             float rate) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= width * height) return;
    changes[i] = stepped(plate, i % width, i / width, width, height, rate) - plate[i];
}

__global__ void add_changes(float* plate, const float* changes, int count) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count) plate[i] += changes[i];
}

void solve(float* plate, float* spare, const float* sources, int width, int height, float rate,
           int steps) {
    const int blocks = (width * height + 255) / 256;
    for (int step = 0; step < steps; ++step) {
        pin<<<blocks, 256>>>(plate, sources, width * height);
        find_changes<<<blocks, 256>>>(spare, plate, width, height, rate);
        add_changes<<<blocks, 256>>>(plate, spare, width * height);
    }
}
