// The block first loads its tile and a halo as wide as the mask's reach. The border is dealt with
// once for each pixel loaded, and the loop over the mask reads shared memory alone.

#include "chapters/05_stencil/morphology/choice.hpp"
#include "chapters/05_stencil/morphology/kernels/constant_mask.cuh"

namespace stencil::morphology {
namespace {

constexpr int block_width = 32;
constexpr int block_height = 8;

__global__ void morph_halo(const unsigned char* in, unsigned char* out, int width, int height,
                           int pitch, Border border, int mask_width, int mask_height, bool dilate) {
    extern __shared__ unsigned char tile[];  // 21 KB for the largest mask
    const int tile_left = blockIdx.x * block_width - mask_width / 2;
    const int tile_top = blockIdx.y * block_height - mask_height / 2;
    const int tile_pitch = block_width + mask_width - 1;

    // [load]
    // There are more pixels than threads, so some threads load several.
    for (int j = threadIdx.y; j < block_height + mask_height - 1; j += block_height) {
        for (int i = threadIdx.x; i < tile_pitch; i += block_width) {
            tile[j * tile_pitch + i] =
                pixel_at(in, width, height, pitch, border, tile_left + i, tile_top + j);
        }
    }
    __syncthreads();
    // [/load]

    const int x = blockIdx.x * block_width + threadIdx.x;
    const int y = blockIdx.y * block_height + threadIdx.y;
    if (x >= width || y >= height) {
        return;
    }
    const unsigned char* window = &tile[threadIdx.y * tile_pitch + threadIdx.x];
    int best = dilate ? 0 : 255;
    for (int j = 0; j < mask_height; ++j) {
        for (int i = 0; i < mask_width; ++i) {
            if (constant_masks[dilate][j * mask_width + i] != 0) {
                const int pixel = window[j * tile_pitch + i];
                best = better(best, pixel, dilate);
            }
        }
    }
    out[y * pitch + x] = best;
}

void run(Job& job) {
    const dim3 block(block_width, block_height);
    for (const Step& step : job.steps) {
        const auto& [in, out, dilate, mask_size, mask] = step.pass;
        const std::size_t tile_bytes = with_reach({block_width, block_height}, mask_size).area();
        load_mask(step);
        morph_halo<<<grid_for(in.size, block), block, tile_bytes>>>(
            in.pixels, out, in.size.width, in.size.height, in.pitch, in.border, mask_size.width,
            mask_size.height, dilate);
    }
}

const AddRung<Job> rung({.order = 6,
                         .name = "halo",
                         .idea = "a shared tile with its halo loaded first",
                         .run = run,
                         .refusal = mask_refusal,
                         .best_for = is_chosen<Choice::halo>});

}  // namespace
}  // namespace stencil::morphology
