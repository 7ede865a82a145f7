// One thread an element of the product: two loads from global memory for every multiply-add.

#include <algorithm>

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

// A block is 32 threads wide, unless the product is narrower than that.
dim3 block_for(const Job& job) {
    const int across = std::min(job.size.width, 32);
    return dim3(across, 256 / across);
}

// A product that is taller than a grid needs more than one launch.
void run(Job& job) {
    const dim3 block = block_for(job);
    const auto [width, height] = job.size;
    const int most_rows = tallest_grid * block.y;
    for (int top = 0; top < height; top += most_rows) {
        const int rows = std::min(most_rows, height - top);
        matmul_naive<<<grid_for({width, rows}, block), block>>>(
            job.c + top * width, job.a + top * job.depth, job.b, width, rows, job.depth);
    }
}

// Tiles do not pay for short sums if the product is much narrower than a tile, or if it is so small
// that this rung has finished before the others have filled their first tiles.
bool needs_no_tiles(const Job& job) {
    const dim3 grid = grid_for(job.size, block_for(job));
    const bool small = static_cast<int>(grid.x * grid.y) <= 4 * device().multiprocessors;
    return (small && job.depth <= 12) || (job.size.width <= 16 && job.depth <= 16);
}

const AddRung<Job> rung({.order = 1,
                         .name = "naive",
                         .idea = "a row times a column for each thread, from global memory",
                         .run = run,
                         .any_height = true,
                         .best_for = needs_no_tiles});

}  // namespace
}  // namespace banks::matmul
