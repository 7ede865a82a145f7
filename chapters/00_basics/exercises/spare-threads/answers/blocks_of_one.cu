// expect: less, saying global store sectors
// Blocks of one thread leave no thread spare, so it has no guard.
#include <cuda_runtime.h>

__global__ void square(float* values) {
    const int i = blockIdx.x;
    values[i] = values[i] * values[i];
}

void solve(float* values, int count) {
    square<<<count, 1>>>(values);
}
