// A block copies the spheres to shared memory, 256 at a time and one to a thread, and then every
// thread reads them all from there. Shared memory broadcasts too, and any number of spheres fit
// through it in one launch.

#include "chapters/01_raytrace/job.hpp"
#include "common/cuda/grid.hpp"
#include "common/ladder/rung.hpp"

namespace raytrace {
namespace {

using namespace warpbook;

constexpr int side = 16;
constexpr int capacity = side * side;

__global__ void trace_shared(Frame frame, const Sphere* spheres, int count) {
    __shared__ Sphere batch[capacity];
    const int column = blockIdx.x * side + threadIdx.x;
    const int row = blockIdx.y * side + threadIdx.y;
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
            hit.consider(batch[i], frame.left + column, frame.top + row);
        }
        __syncthreads();  // everyone has finished with it before it is overwritten
    }
    // [/loop]
    if (column < frame.size.width && row < frame.size.height) {
        frame.pixels[row * frame.size.width + column] = hit.colour;
    }
}

void run(Job& job) {
    const dim3 block(side, side);
    trace_shared<<<grid_for(job.frame.size, block), block>>>(job.frame, job.spheres, job.count);
}

const AddRung<Job> rung({.order = 4,
                         .name = "shared",
                         .idea = "batches of spheres staged in shared memory",
                         .run = run});

}  // namespace
}  // namespace raytrace
