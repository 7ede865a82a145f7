#pragma once

#include "chapters/05_stencil/morphology/kernels/windows.cuh"

// Both directions in one kernel. A block takes the minima down the columns of a tile, turns the
// result, and does the same along its rows. The tile needs a halo on all four sides.
//
// Between the stages everything is in registers, so each stage overwrites the tile of the one
// before. That leaves room for more blocks, and more of the L1 cache for their loads.

namespace stencil::morphology::fused {

inline constexpr int threads = 256;
inline constexpr int loaded_width = 256;  // pixels, with a margin on each side
inline constexpr int row_words = loaded_width / 4;
inline constexpr int row_groups = loaded_width / 16;
inline constexpr int tile_height = own * threads / row_words;

// After the first pass a word holds one column of four rows. The odd pitch spreads those over
// banks.
inline constexpr int turned_rows = tile_height / 4;
inline constexpr int turned_pitch = loaded_width + 1;

__host__ __device__ inline int margin_for(const Pass& pass) {
    return ceil_div(pass.mask_size.width / 2, 16) * 16;
}

// The pixels that the mask reaches beyond the image's left and right sides, a byte at a time.
__device__ inline void mend_sides(Pixel* tile, const Pass& pass, int left, int top, int rows) {
    const Source& in = pass.in;
    const OutsideColumn outside = outside_column(pass, left, loaded_width, rows);
    const auto load = [&](int row) -> unsigned {
        const int y = fold(top + row, in.size.height, in.border);
        return y < 0 || outside.column < 0 ? 0 : in.pixels[y * in.pitch + outside.column];
    };
    const auto store = [&](int row, unsigned pixel) {
        tile[row * loaded_width + outside.place] = flip(pass, pixel);
    };
    copy_rows<4>(outside.rows, load, store);
}

// Byte number `byte` of each of four words: a quarter of a 4x4 transposition.
__device__ inline unsigned gather(const unsigned* words, int byte) {
    const unsigned pair = 0x40 + 0x11 * byte;
    return __byte_perm(__byte_perm(words[0], words[1], pair), __byte_perm(words[2], words[3], pair),
                       0x5410);
}

__device__ inline void down_columns(unsigned* words, int window) {
    const int word = threadIdx.x % row_words;
    const int first_row = threadIdx.x / row_words * own;
    unsigned results[own];
    least_of_windows<row_words>(results, words + first_row * row_words + word, window);
    __syncthreads();
#pragma unroll
    for (int turn = 0; turn < 4; ++turn) {
        // Lanes are four banks apart, so each quarter of the warp starts with a different column.
        const int byte = (turn + word / 8) % 4;
#pragma unroll
        for (int row = 0; row < own; row += 4) {
            words[(first_row + row) / 4 * turned_pitch + 4 * word + byte] =
                gather(results + row, byte);
        }
    }
}

// The results go back into the tile, so that they can be stored a row at a time. The XOR spreads
// the lanes over the banks.
__device__ inline int result_place(int row, int group) {
    return row * row_groups + (group ^ row / 4 % 8);
}

__device__ inline void along_rows(uint4* tile, const Pass& pass) {
    const int row = threadIdx.x % turned_rows;
    const int group = threadIdx.x / turned_rows;
    const int window = pass.mask_size.width;
    const int margin = margin_for(pass);
    const unsigned* words = reinterpret_cast<const unsigned*>(tile) + row * turned_pitch;
    unsigned results[own] = {};
    if (own * group < loaded_width - 2 * margin) {
        least_of_windows<1>(results, words + own * group + margin - window / 2, window);
    }
    __syncthreads();
    store_turned(results,
                 [&](int i, uint4 pixels) { tile[result_place(4 * row + i, group)] = pixels; });
}

__device__ inline void store_tile(const Pass& pass, const uint4* tile, int left, int top) {
    const int group = threadIdx.x % row_groups;
    if (16 * group >= loaded_width - 2 * margin_for(pass)) {
        return;
    }
#pragma unroll
    for (int i = 0; i < 4; ++i) {
        const int row = threadIdx.x / row_groups + i * (threads / row_groups);
        store_sixteen(pass.out, pass.in, left + 16 * group, top + row,
                      flip(pass, tile[result_place(row, group)]));
    }
}

static __global__ void __launch_bounds__(threads, resident_blocks) morph_van_herk(Pass pass) {
    extern __shared__ uint4 tile[];  // as many rows as this mask needs
    const int margin = margin_for(pass);
    const int left = blockIdx.x * (loaded_width - 2 * margin);
    const int top = blockIdx.y * tile_height;
    const int window = pass.mask_size.height;
    const int rows = tile_height + window - 1;

    load_tile<loaded_width, threads, 6>(tile, pass, left - margin, top - window / 2, rows);
    __syncthreads();
    if (margin > 0 && !is_inside(pass.in, left - margin, 0, loaded_width, 1)) {
        mend_sides(reinterpret_cast<Pixel*>(tile), pass, left - margin, top - window / 2, rows);
        __syncthreads();
    }
    down_columns(reinterpret_cast<unsigned*>(tile), window);
    __syncthreads();
    along_rows(tile, pass);
    __syncthreads();
    store_tile(pass, tile, left, top);
}

inline void launch(const Pass& pass) {
    const dim3 grid =
        grid_for(pass.in.size, dim3(loaded_width - 2 * margin_for(pass), tile_height));
    const int tile_bytes = max((tile_height + pass.mask_size.height - 1) * loaded_width,
                               4 * turned_rows * turned_pitch);
    morph_van_herk<<<grid, threads, tile_bytes>>>(pass);
}

}  // namespace stencil::morphology::fused
