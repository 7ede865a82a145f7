// One thread an element of the product: two loads from global memory for every multiply-add.

#include "chapters/04_banks/matmul/job.hpp"
#include "common/cuda/device.hpp"

namespace banks::matmul {
namespace {

__global__ void matmul_naive(float* c, const float* a, const float* b, int width, int height,
                             int depth) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height) {
        return;
    }
    // [sum]
    float sum = 0;
    for (int k = 0; k < depth; ++k) {
        sum = fmaf(a[y * depth + k], b[k * width + x], sum);
    }
    c[y * width + x] = sum;
    // [/sum]
}

void run(Job& job) {
    const dim3 block(32, 8);
    matmul_naive<<<grid_for(job.size, block), block>>>(job.c, job.a, job.b, job.size.width,
                                                       job.size.height, job.depth);
}

// A few short sums are finished before the higher rungs have filled their first tiles.
bool is_tiny(const Job& job) {
    const dim3 grid = grid_for(job.size, dim3(32, 8));
    return job.depth < 16 && static_cast<int>(grid.x * grid.y) <= 4 * device().multiprocessors;
}

const AddRung<Job> rung({.order = 1,
                         .name = "naive",
                         .idea = "a row times a column for each thread, from global memory",
                         .run = run,
                         .best_for = is_tiny});

}  // namespace
}  // namespace banks::matmul
