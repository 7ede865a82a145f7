// No textures at all. On today's cards plain loads go through the same L1 cache that texture reads
// do, so neighbouring threads share their cells just as well, and the texture unit is only a
// detour.

#include "chapters/02_heat/flow/kernels/pin.cuh"

namespace heat::flow {
namespace {

__global__ void step_global(float* next, const float* current, int width, int height, int pitch,
                            float rate, float retain) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height) {
        return;
    }
    // [reads]
    const int cell = y * pitch + x;
    const float up = current[y > 0 ? cell - pitch : cell];
    const float down = current[y < height - 1 ? cell + pitch : cell];
    const float left = current[x > 0 ? cell - 1 : cell];
    const float right = current[x < width - 1 ? cell + 1 : cell];
    next[cell] = blend(current[cell], up, down, left, right, rate, retain);
    // [/reads]
}

void run(Job& job) {
    const auto [width, height] = job.size;
    const auto [rate, retain] = job.physics;
    const dim3 block(32, 8);  // a warp is one row of a block, and reads 128 bytes in one piece
    const dim3 grid = grid_for(job.size, block);
    for (int step = 0; step < job.steps; ++step) {
        pin_sources<<<grid, block>>>(job.current, job.sources, width, height, job.pitch);
        step_global<<<grid, block>>>(job.next, job.current, width, height, job.pitch, rate, retain);
        job.swap_grids();
    }
}

const AddRung<Job> rung({.order = 3,
                         .name = "global",
                         .idea = "plain loads: the L1 cache does the same job",
                         .run = run});

}  // namespace
}  // namespace heat::flow
