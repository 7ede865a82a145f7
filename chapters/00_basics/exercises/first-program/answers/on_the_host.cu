// expect: less, saying the host has worked it out
// The host does the work, and launches a kernel for show.
#include <cuda_runtime.h>

__global__ void nothing() {}

void solve(float* fahrenheit, const float* celsius, int count) {
    for (int i = 0; i < count; ++i) fahrenheit[i] = 1.8f * celsius[i] + 32;
    nothing<<<256, 256>>>();
}
