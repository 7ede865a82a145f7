#pragma once

#include "chapters/05_stencil/mask.hpp"
#include "chapters/05_stencil/morphology/kernels/loading.cuh"
#include "chapters/05_stencil/morphology/runs.hpp"

// The way into and out of the tile of `packed`. A block's results are four bands, one below
// another, and a word of its tile holds the same place in each band. So the neighbours of a word's
// pixels, in any direction, are a whole word too, and no bytes have to be shifted.
//
// Global memory is still read and written in words of four neighbours. Four such words, one from
// each band, are turned into a group of four places.

namespace stencil::morphology::bands {

inline constexpr int warps = 8;
inline constexpr int threads = warps * warp_size;
inline constexpr int own_columns = 4;  // a warp's width apart
inline constexpr int band_width = own_columns * warp_size;

template <int band_height>
__device__ void load_inside(uint4* tile, const Pass& pass, const Slice& slice, int left, int top) {
    const int groups = slice.pitch / 4;
    const int group = threadIdx.x % groups;
    const int pitch = pass.in.pitch / 4;
    const auto* words =
        reinterpret_cast<const unsigned*>(pass.in.pixels) + top * pitch + left / 4 + group;
    const auto load = [&](int row) {
        const auto band = [&](int i) { return words[(row + i * band_height) * pitch]; };
        return make_uint4(band(0), band(1), band(2), band(3));
    };
    const auto store = [&](int row, uint4 pixels) {
        tile[row * groups + group] = flip(pass, turn(pixels));
    };
    copy_rows<band_height == warps ? 3 : 6>(share_rows(slice.rows, groups), load, store);
}

template <int band_height>
__device__ void load_near_edge(uint4* tile, const Pass& pass, const Slice& slice, int left,
                               int top) {
    const Source& in = pass.in;
    __shared__ int image_rows[4 * band_height + max_mask_side];  // -1 for zeros
    static_assert(sizeof image_rows <= room_for_arrays);
#pragma unroll 1
    for (int i = threadIdx.x; i < slice.rows + 3 * band_height; i += threads) {
        image_rows[i] = fold(top + i, in.size.height, in.border);
    }
    __syncthreads();
    // The words, or the bytes, that start at one column of each band.
    const auto from_bands = [&](const auto* image, int row, int column) {
        const auto band = [&](int i) -> unsigned {
            const int y = image_rows[row + i * band_height];
            const bool inside = y >= 0 && column >= 0 && column < in.size.width;
            return inside ? image[(y * in.pitch + column) / sizeof *image] : 0;
        };
        return make_uint4(band(0), band(1), band(2), band(3));
    };

    const int groups = slice.pitch / 4;
    const int group = threadIdx.x % groups;
    const auto* words = reinterpret_cast<const unsigned*>(in.pixels);
    copy_rows<4>(
        share_rows(slice.rows, groups),
        [&](int row) { return from_bands(words, row, left + 4 * group); },
        [&](int row, uint4 pixels) { tile[row * groups + group] = flip(pass, turn(pixels)); });
    const OutsideColumn outside = outside_column(pass, left, slice.pitch, slice.rows);
    __syncthreads();

    unsigned* places = reinterpret_cast<unsigned*>(tile) + outside.place;
    copy_rows<2>(
        outside.rows, [&](int row) { return from_bands(in.pixels, row, outside.column); },
        [&](int row, uint4 pixels) { places[row * slice.pitch] = flip(pass, turn(pixels).x); });
}

template <int band_height>
__device__ void load_tile(uint4* tile, const Pass& pass, const Slice& slice) {
    const int left = blockIdx.x * band_width + slice.corner.x;
    const int top = blockIdx.y * 4 * band_height + slice.corner.y;
    if (is_inside(pass.in, left, top, slice.pitch, slice.rows + 3 * band_height)) {
        load_inside<band_height>(tile, pass, slice, left, top);
    } else {
        load_near_edge<band_height>(tile, pass, slice, left, top);
    }
}

// The lanes swap their results through the tile, so that each gets four neighbours. Unless this is
// the mask's first slice, the output already holds the results of the slices before.
template <int own_rows>
__device__ void store_results(uint4* tile, const Four* best, const Pass& pass, bool is_first) {
    constexpr int band_height = own_rows * warps;
    const int lane = threadIdx.x % warp_size;
    const int first_row = threadIdx.x / warp_size * own_rows;
    uint4* groups = tile + first_row * warp_size;
#pragma unroll
    for (int i = 0; i < own_rows * own_columns; ++i) {
        reinterpret_cast<unsigned*>(groups)[i * warp_size + lane] = best[i].word();
    }
    __syncwarp();

    const int x = blockIdx.x * band_width + 4 * lane;
    const int top = blockIdx.y * 4 * band_height + first_row;
    const int rows = pass.in.size.height - top;
    if (x >= pass.in.size.width || rows <= 0) {
        return;
    }
    const int pitch = pass.in.pitch / 4;
    unsigned* out = reinterpret_cast<unsigned*>(pass.out) + top * pitch + x / 4;
#pragma unroll
    for (int row = 0; row < own_rows; ++row) {
        const auto for_each_band = [&](auto use) {
#pragma unroll
            for (int i = 0; i < 4; ++i) {
                if (const int y = row + i * band_height; y < rows) use(i, out[y * pitch]);
            }
        };
        const uint4 turned = turn(groups[row * warp_size + lane]);
        unsigned results[4] = {turned.x, turned.y, turned.z, turned.w};
        if (!is_first) {
            unsigned earlier[4] = {};
            for_each_band([&](int i, unsigned word) { earlier[i] = word; });
#pragma unroll
            for (int i = 0; i < 4; ++i) {
                results[i] =
                    least(Four::from(results[i]), Four::from(flip(pass, earlier[i]))).word();
            }
        }
        for_each_band([&](int i, unsigned& word) { word = flip(pass, results[i]); });
    }
}

}  // namespace stencil::morphology::bands
