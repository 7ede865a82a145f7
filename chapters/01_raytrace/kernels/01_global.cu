// One thread a pixel, and every thread tests every sphere. The spheres lie in global memory.

#include "chapters/01_raytrace/job.hpp"
#include "common/cuda/grid.hpp"
#include "common/ladder/rung.hpp"

namespace raytrace {
namespace {

using namespace warpbook;

// [kernel]
__global__ void trace_global(Frame frame, const Sphere* spheres, int count) {
    const int column = blockIdx.x * blockDim.x + threadIdx.x;
    const int row = blockIdx.y * blockDim.y + threadIdx.y;
    if (column >= frame.size.width || row >= frame.size.height) {
        return;
    }
    const int pixel = row * frame.size.width + column;
    // [loop]
    Hit hit;
    for (int i = 0; i < count; ++i) {
        hit.consider(spheres[i], frame.left + column, frame.top + row);
    }
    // [/loop]
    frame.pixels[pixel] = hit.colour;
}
// [/kernel]

void run(Job& job) {
    const dim3 block(16, 16);
    trace_global<<<grid_for(job.frame.size, block), block>>>(job.frame, job.spheres, job.count);
}

const AddRung<Job> rung({.order = 1,
                         .name = "global",
                         .idea = "every pixel tests every sphere, from global memory",
                         .run = run});

}  // namespace
}  // namespace raytrace
