// The block first loads its tile and a halo as wide as the mask's reach. The border is dealt with
// once for each pixel loaded, and the loop over the mask reads shared memory alone.

#include "chapters/05_stencil/morphology/kernels/constant_mask.cuh"
#include "common/cuda/grid.hpp"
#include "common/ladder/rung.hpp"

namespace stencil::morphology {
namespace {

using namespace warpbook;

constexpr int tile_width = 32;
constexpr int tile_height = 8;

__global__ void morph_halo(Pass pass) {
    extern __shared__ Pixel tile[];  // 21 KB for the largest mask
    const auto [width, height] = pass.mask_size;
    const int left = blockIdx.x * tile_width;
    const int top = blockIdx.y * tile_height;
    const int tile_pitch = tile_width + width - 1;

    // [load]
    // There are more pixels than threads, so some threads load several.
    for (int j = threadIdx.y; j < tile_height + height - 1; j += tile_height) {
        for (int i = threadIdx.x; i < tile_pitch; i += tile_width) {
            tile[j * tile_pitch + i] = pass.in.at(left + i - width / 2, top + j - height / 2);
        }
    }
    __syncthreads();
    // [/load]

    const int x = left + threadIdx.x;
    const int y = top + threadIdx.y;
    if (x >= pass.in.size.width || y >= pass.in.size.height) {
        return;
    }
    const Pixel* window = &tile[threadIdx.y * tile_pitch + threadIdx.x];
    int best = pass.worst();
    for (int row = 0; row < height; ++row) {
        for (int column = 0; column < width; ++column) {
            // [read]
            if (constant_masks[pass.dilate][row * width + column] != 0) {
                best = pass.better(best, window[row * tile_pitch + column]);
            }
            // [/read]
        }
    }
    pass.out[y * pass.in.pitch + x] = best;
}

void run(Job& job) {
    const dim3 block(tile_width, tile_height);
    const auto [width, height] = job.first().mask_size;
    const int tile_bytes = (tile_width + width - 1) * (tile_height + height - 1);
    for (const Step& step : job.steps) {
        load_mask(step);
        morph_halo<<<grid_for(step.pass.in.size, block), block, tile_bytes>>>(step.pass);
    }
}

const AddRung<Job> rung({.order = 6,
                         .name = "halo",
                         .idea = "a shared tile with its halo loaded first",
                         .run = run,
                         .refusal = mask_refusal});

}  // namespace
}  // namespace stencil::morphology
