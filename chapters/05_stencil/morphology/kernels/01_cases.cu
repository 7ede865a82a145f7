// One thread a pixel, which visits every place of the mask. A neighbour may lie inside the image,
// past a corner or past an edge, and each of those gets a branch of its own.

#include "chapters/05_stencil/morphology/job.hpp"
#include "common/cuda/grid.hpp"
#include "common/ladder/rung.hpp"

namespace stencil::morphology {
namespace {

using namespace warpbook;

__device__ int neighbour(const Source& in, int x, int y) {
    const auto [width, height] = in.size;
    const bool past_side = x < 0 || x >= width;
    const bool past_top_or_bottom = y < 0 || y >= height;
    if (!past_side && !past_top_or_bottom) {
        return in.pixels[y * in.pitch + x];
    }
    if (in.border == Border::zero) {
        return 0;
    }
    if (past_side && past_top_or_bottom) {
        return in.pixels[fold(y, height, in.border) * in.pitch + fold(x, width, in.border)];
    }
    if (past_side) {
        return in.pixels[y * in.pitch + fold(x, width, in.border)];
    }
    return in.pixels[fold(y, height, in.border) * in.pitch + x];
}

__global__ void morph_cases(Pass pass) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= pass.in.size.width || y >= pass.in.size.height) {
        return;
    }
    // [loop]
    const auto [width, height] = pass.mask_size;
    int best = pass.worst();
    for (int row = 0; row < height; ++row) {
        for (int column = 0; column < width; ++column) {
            if (pass.mask[row * width + column] != 0) {
                best = pass.better(
                    best, neighbour(pass.in, x + column - width / 2, y + row - height / 2));
            }
        }
    }
    pass.out[y * pass.in.pitch + x] = best;
    // [/loop]
}

void run(Job& job) {
    const dim3 block(32, 8);
    for (const Step& step : job.steps) {
        morph_cases<<<grid_for(step.pass.in.size, block), block>>>(step.pass);
    }
}

const AddRung<Job> rung(
    {.order = 1, .name = "cases", .idea = "corners and edges, case by case", .run = run});

}  // namespace
}  // namespace stencil::morphology
