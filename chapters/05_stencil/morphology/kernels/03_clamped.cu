// No copy and no corners: Source::at folds each coordinate back into the image on its own. For the
// default border that is a clamp.

#include "chapters/05_stencil/morphology/job.hpp"
#include "common/cuda/grid.hpp"
#include "common/ladder/rung.hpp"

namespace stencil::morphology {
namespace {

using namespace warpbook;

__global__ void morph_clamped(Pass pass) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= pass.in.size.width || y >= pass.in.size.height) {
        return;
    }
    const auto [width, height] = pass.mask_size;
    // [loop]
    int best = pass.worst();
    for (int row = 0; row < height; ++row) {
        for (int column = 0; column < width; ++column) {
            // [read]
            if (pass.mask[row * width + column] != 0) {
                best = pass.better(best, pass.in.at(x + column - width / 2, y + row - height / 2));
            }
            // [/read]
        }
    }
    // [/loop]
    pass.out[y * pass.in.pitch + x] = best;
}

void run(Job& job) {
    const dim3 block(32, 8);
    for (const Step& step : job.steps) {
        morph_clamped<<<grid_for(step.pass.in.size, block), block>>>(step.pass);
    }
}

const AddRung<Job> rung(
    {.order = 3, .name = "clamped", .idea = "fold each index back into the image", .run = run});

}  // namespace
}  // namespace stencil::morphology
