#include <cuda_runtime.h>

__global__ void blend(float* next, const float* current, int width, int height, float rate) {
    // TODO: find this thread's cell, as in your answer to heat-coalesce.

    // TODO: load the block's cells, and the ring of cells around them, into shared memory.

    // TODO: bring the step from the same answer, but take its five values from shared memory.
}

void solve(float* next, const float* current, int width, int height, float rate) {
    // TODO: launch blend with a block for each tile of the plate.
}
