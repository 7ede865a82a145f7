// A block copies the spheres to shared memory, 256 at a time and one to a thread, and then every
// thread reads them all from there. Shared memory broadcasts too, and any number of spheres fit
// through it in one launch.

#include "chapters/01_raytrace/flat/job.hpp"

namespace raytrace::flat {
namespace {

constexpr int side = 16;
constexpr int capacity = side * side;

__global__ void trace_shared(uchar4* image, int width, int height, int top, int count,
                             const Sphere* spheres) {
    __shared__ Sphere batch[capacity];
    const int column = blockIdx.x * side + threadIdx.x;
    const int row = blockIdx.y * side + threadIdx.y;
    const int left = -(width / 2);
    const float x = left + column;
    const float y = top + row;
    const int thread = threadIdx.y * side + threadIdx.x;

    // A thread outside the picture cannot leave yet: it has a sphere to fetch for the others.
    // [loop]
    Hit hit;
    for (int first = 0; first < count; first += capacity) {
        const int in_batch = min(capacity, count - first);
        if (thread < in_batch) {
            batch[thread] = spheres[first + thread];
        }
        __syncthreads();  // the batch is whole before anyone reads it
        for (int i = 0; i < in_batch; ++i) {
            hit.consider(batch[i], x, y);
        }
        __syncthreads();  // everyone has finished with it before it is overwritten
    }
    // [/loop]
    if (column < width && row < height) {
        image[row * width + column] = hit.colour;
    }
}

void run(Job& job) {
    const dim3 block(side, side);
    const dim3 grid = grid_for(job.size, block);
    const auto [width, height] = job.size;
    trace_shared<<<grid, block>>>(job.image, width, height, job.top, job.count, job.spheres);
}

// The copy and its barriers pay only from about sixteen spheres on.
bool best_for(const Job& job) {
    return is_tiny(job) && job.count > 16;
}

const AddRung<Job> rung({.order = 4,
                         .name = "shared",
                         .idea = "batches of spheres copied to shared memory",
                         .run = run,
                         .best_for = best_for});

}  // namespace
}  // namespace raytrace::flat
