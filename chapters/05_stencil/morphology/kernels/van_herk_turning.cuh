#pragma once

#include "chapters/05_stencil/morphology/kernels/windows.cuh"

// One direction a launch. The kernel takes the minima down the columns and writes them transposed,
// so a second launch deals with the rows and turns the image back. The image is moved twice, but a
// tile needs no halo at its sides.

namespace stencil::morphology::turning {

inline constexpr int threads = 256;
inline constexpr int warps = threads / warp_size;
inline constexpr int tile_width = 4 * warp_size;  // a word for each lane
inline constexpr int tile_height = own * warps;

// A long core is mostly whole chunks of `own` rows, which neighbouring warps have in common.
inline constexpr int long_window = 4 * own;

inline __host__ __device__ int chunks_for(int window) {
    return window < long_window ? 0 : (tile_height + window - 1) / own;
}

__device__ inline void least_of_long_windows(unsigned (&results)[own], unsigned* words,
                                             int window) {
    const int warp = threadIdx.x / warp_size;
    unsigned* chunks = words + (tile_height + window - 1) * warp_size;
    for (int i = warp; i < chunks_for(window); i += warps) {
        chunks[i * warp_size] =
            least_between<warp_size>(words + i * own * warp_size, 0, own).word();
    }
    __syncthreads();

    // The core is one row, then whole chunks, and then an odd number of rows. Those are read in
    // pairs, so they start one row early.
    const unsigned* mine = words + warp * own * warp_size;
    const int whole = window / own;
    Four core = least(Four::from(mine[(own - 1) * warp_size]),
                      least_between<warp_size>(mine, whole * own - 1, window));
    for (int i = 1; i < whole; ++i) {
        core = least(core, Four::from(chunks[(warp + i) * warp_size]));
    }
    least_around_core<own, warp_size>(results, mine, window, core);
}

// `pass.out` has a row for each column of `pass.in`. Only the mask's height counts.
static __global__ void __launch_bounds__(threads, resident_blocks)
    morph_turning(Pass pass, int out_pitch) {
    extern __shared__ uint4 tile[];
    const int tiles_across = ceil_div(pass.in.size.width, tile_width);
    const int left = blockIdx.x % tiles_across * tile_width;
    const int top = blockIdx.x / tiles_across * tile_height;
    const int window = pass.mask_size.height;
    load_tile<tile_width, threads, 8>(tile, pass, left, top - window / 2, tile_height + window - 1);
    __syncthreads();

    const int lane = threadIdx.x % warp_size;
    const int warp = threadIdx.x / warp_size;
    unsigned* words = reinterpret_cast<unsigned*>(tile) + lane;
    unsigned results[own];
    if (window < long_window) {
        least_of_windows<warp_size>(results, words + warp * own * warp_size, window);
    } else {
        least_of_long_windows(results, words, window);
    }
    __syncthreads();

    // The results pass through the tile, so that the stores are coalesced. The XOR spreads the
    // lanes over the banks.
    const auto place = [](int column, int part) {
        return column * warps + (part ^ column / 4 % 8);
    };
    store_turned(results, [&](int i, uint4 pixels) { tile[place(4 * lane + i, warp)] = pixels; });
    __syncthreads();
    const Source turned{nullptr, {pass.in.size.height, pass.in.size.width}, out_pitch};
    const int part = threadIdx.x % warps;
#pragma unroll
    for (int i = 0; i < 4; ++i) {
        const int column = threadIdx.x / warps + i * warp_size;
        store_sixteen(pass.out, turned, top + own * part, left + column,
                      flip(pass, tile[place(column, part)]));
    }
}

inline void launch(const Pass& pass, int out_pitch) {
    const int window = pass.mask_size.height;
    const int tile_bytes = (tile_height + window - 1 + chunks_for(window)) * tile_width;
    allow_tile_bytes(morph_turning, tile_bytes);
    // The grid is flat, because the turned image may be taller than any grid.
    const dim3 tiles = grid_for(pass.in.size, dim3(tile_width, tile_height));
    morph_turning<<<tiles.x * tiles.y, threads, tile_bytes>>>(pass, out_pitch);
}

}  // namespace stencil::morphology::turning
