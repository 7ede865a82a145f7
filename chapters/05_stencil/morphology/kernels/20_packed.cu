// Any mask, sixteen pixels a thread: four neighbours to a word, in each of four rows. For each
// offset the host has worked out which two words of the tile hold the pixels, and which bytes.

#include "chapters/05_stencil/morphology/kernels/packed.cuh"

#include "common/cuda/buffer.hpp"

namespace stencil::morphology {
namespace {

constexpr int tile_width = 4 * warp_size;
constexpr int own_rows = 4;
constexpr int tile_height = own_rows * tile_threads / warp_size;
constexpr int margin = widest_reach + 1;  // pixels on each side, a multiple of 16
constexpr int row_words = (tile_width + 2 * margin) / 4;

struct __align__(8) Tap {
    int word;             // from the thread's first word in the tile
    unsigned even_bytes;  // the __byte_perm selector for Four::even; the next bytes are Four::odd
};

__global__ void __launch_bounds__(tile_threads)
    morph_packed(Pass pass, const Tap* taps, int tap_count) {
    __shared__ uint4 tile[(tile_height + 2 * widest_reach) * row_words / 4];
    const int left = blockIdx.x * tile_width;
    const int top = blockIdx.y * tile_height;
    const int reach = pass.mask_size.height / 2;
    load_tile<row_words / 4>(tile, pass, left - margin, top - reach, tile_height + 2 * reach);
    __syncthreads();

    const unsigned* mine =
        reinterpret_cast<const unsigned*>(tile) + threadIdx.y * own_rows * row_words + threadIdx.x;
    Four best[own_rows];
    for (int i = 0; i < tap_count; ++i) {
        const Tap tap = taps[i];
#pragma unroll
        for (int row = 0; row < own_rows; ++row) {
            const unsigned low = mine[row * row_words + tap.word];
            const unsigned high = mine[row * row_words + tap.word + 1];
            best[row] = least(best[row], {__byte_perm(low, high, tap.even_bytes),
                                          __byte_perm(low, high, tap.even_bytes + 0x1010)});
        }
    }

    const int x = left + 4 * threadIdx.x;
#pragma unroll
    for (int row = 0; row < own_rows; ++row) {
        const int y = top + threadIdx.y * own_rows + row;
        if (x < pass.in.size.width && y < pass.in.size.height) {
            *reinterpret_cast<unsigned*>(&pass.out[y * pass.in.pitch + x]) =
                flip(pass, best[row].word());
        }
    }
}

struct Packed {
    explicit Packed(const Job& job) {
        for (const Step& step : job.steps) {
            std::vector<Tap> list;
            for (const int2 offset : step.offsets) {
                const int row = offset.y + step.pass.mask_size.height / 2;
                const int column = offset.x + margin;
                list.push_back({row * row_words + column / 4, 0x2000U + 0x1010U * (column % 4)});
            }
            taps.emplace_back(list);
        }
    }

    void run(const Job& job) const {
        const dim3 block(warp_size, tile_threads / warp_size);
        const dim3 grid = grid_for(job.first().in.size, dim3(tile_width, tile_height));
        for (std::size_t i = 0; i < job.steps.size(); ++i) {
            morph_packed<<<grid, block>>>(job.steps[i].pass, taps[i].data(),
                                          static_cast<int>(taps[i].size()));
        }
    }

    std::vector<DeviceBuffer<Tap>> taps;
};

const AddRung<Job> rung({.order = 20,
                         .name = "packed",
                         .idea = "sixteen pixels a thread, with minima of packed pixels",
                         .prepare = with_setup<Packed>,
                         .refusal = beyond_the_tile});

}  // namespace
}  // namespace stencil::morphology
