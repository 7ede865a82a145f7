// One kernel a step instead of two. Pinning at the start of a step is the same as pinning at the
// end of the one before, when the cell is in a register anyway.

#include "chapters/02_heat/flow/kernels/pin.cuh"

namespace heat::flow {
namespace {

__global__ void step_fused(float* next, const float* current, const float* sources, int width,
                           int height, int pitch, float rate, float retain,
                           bool another_step_follows) {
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
    const float blended = blend(current[cell], up, down, left, right, rate, retain);
    const float source = another_step_follows ? sources[cell] : 0;
    next[cell] = source != 0 ? source : blended;
    // [/reads]
}

void run(Job& job) {
    const auto [width, height] = job.size;
    const auto [rate, retain] = job.physics;
    const dim3 block(32, 8);
    const dim3 grid = grid_for(job.size, block);
    for (int step = 0; step < job.steps; ++step) {
        if (step == 0) {
            pin_sources<<<grid, block>>>(job.current, job.sources, width, height, job.pitch);
        }
        step_fused<<<grid, block>>>(job.next, job.current, job.sources, width, height, job.pitch,
                                    rate, retain, step + 1 < job.steps);
        job.swap_grids();
    }
}

const AddRung<Job> rung({.order = 4,
                         .name = "fused",
                         .idea = "pin while writing: one kernel a step",
                         .run = run,
                         .best_on_simulator = true});

}  // namespace
}  // namespace heat::flow
