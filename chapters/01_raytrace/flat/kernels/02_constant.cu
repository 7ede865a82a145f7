// The spheres move to constant memory, and the kernel's body does not change. All 32 lanes of a
// warp read the same sphere at the same moment, so the constant cache can answer them with one
// broadcast. README.md shows what that is worth on today's cards.

#include "chapters/01_raytrace/flat/kernels/batches.cuh"

namespace raytrace::flat {
namespace {

// There is room for 2048 spheres. batches.cuh says why, and what becomes of a larger scene.
// [symbol]
__constant__ Sphere spheres[constant_capacity];

void copy_scene(const Job& job) {
    CUDA_CHECK(cudaMemcpyToSymbol(spheres, job.host_spheres, job.count * sizeof(Sphere)));
}
// [/symbol]

__global__ void trace_constant(uchar4* image, int width, int height, int top, int count) {
    const int column = blockIdx.x * blockDim.x + threadIdx.x;
    const int row = blockIdx.y * blockDim.y + threadIdx.y;
    if (column >= width || row >= height) {
        return;
    }
    const int left = -(width / 2);
    const float x = left + column;
    const float y = top + row;
    Hit hit;
    for (int i = 0; i < count; ++i) {
        hit.consider(spheres[i], x, y);
    }
    image[row * width + column] = hit.colour;
}

void run(Job& job) {
    const dim3 block(16, 16);
    const dim3 grid = grid_for(job.size, block);
    const auto [width, height] = job.size;
    trace_constant<<<grid, block>>>(job.image, width, height, job.top, job.count);
}

const AddRung<Job> rung({.order = 2,
                         .name = "constant",
                         .idea = "the spheres in __constant__ memory, broadcast to each warp",
                         .prepare = copy_then_run<copy_scene, run>,
                         .best_for = is_tiny});

}  // namespace
}  // namespace raytrace::flat
