// Each thread puts its own pixel in shared memory, where its neighbours find it. Threads near the
// tile's edge need pixels that no thread of the block loaded, and read those from global memory.

#include "chapters/05_stencil/morphology/kernels/constant_mask.cuh"
#include "common/cuda/grid.hpp"
#include "common/ladder/rung.hpp"

namespace stencil::morphology {
namespace {

using namespace warpbook;

constexpr int tile_width = 32;
constexpr int tile_height = 8;

__global__ void morph_tile(Pass pass) {
    __shared__ Pixel tile[tile_height][tile_width];
    const int left = blockIdx.x * tile_width;
    const int top = blockIdx.y * tile_height;
    const int x = left + threadIdx.x;
    const int y = top + threadIdx.y;

    // Threads beyond the image load too: what they fetch is the border.
    // [load]
    tile[threadIdx.y][threadIdx.x] = pass.in.at(x, y);
    __syncthreads();
    // [/load]
    if (x >= pass.in.size.width || y >= pass.in.size.height) {
        return;
    }
    const auto [width, height] = pass.mask_size;
    int best = pass.worst();
    for (int row = 0; row < height; ++row) {
        for (int column = 0; column < width; ++column) {
            // [read]
            if (constant_masks[pass.dilate][row * width + column] != 0) {
                const int i = x - left + column - width / 2;
                const int j = y - top + row - height / 2;
                const bool in_tile = i >= 0 && i < tile_width && j >= 0 && j < tile_height;
                best = pass.better(best, in_tile ? tile[j][i] : pass.in.at(left + i, top + j));
            }
            // [/read]
        }
    }
    pass.out[y * pass.in.pitch + x] = best;
}

void run(Job& job) {
    const dim3 block(tile_width, tile_height);
    for (const Step& step : job.steps) {
        load_mask(step);
        morph_tile<<<grid_for(step.pass.in.size, block), block>>>(step.pass);
    }
}

const AddRung<Job> rung({.order = 5,
                         .name = "tile",
                         .idea = "a shared tile, whose edge threads read outside it",
                         .run = run,
                         .refusal = mask_refusal});

}  // namespace
}  // namespace stencil::morphology
