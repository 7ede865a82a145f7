#pragma once

#include <cuda_pipeline.h>

#include "chapters/05_stencil/filter/kernels/words.cuh"

// How `sliding` and `separable` fill shared memory. Their copies are asynchronous: a thread starts
// all of its own before it waits for any, so the block waits for memory only once.

namespace stencil::filter {

__device__ inline int thread_in_block() {
    return threadIdx.y * blockDim.x + threadIdx.x;
}

__device__ inline int threads_in_block() {
    return blockDim.x * blockDim.y;
}

// Starts to copy `count` numbers, and as many more as make up the last load of 16 bytes.
template <class Number>
__device__ void start_copy(Number* to, const Number* from, int count) {
    constexpr int each = 16 / sizeof(Number);
    for (int i = each * thread_in_block(); i < count; i += each * threads_in_block()) {
        __pipeline_memcpy_async(&to[i], &from[i], 16);
    }
}

__device__ inline void finish_copies() {
    __pipeline_commit();
    __pipeline_wait_prior(0);
    __syncthreads();
}

// The part of the image that a tile holds. `left` is a multiple of 16, and at most the image's
// width.
struct Area {
    int left, top, width, height;
};

// Four pixels from (x, y) on, by the border rule. No test comes between one load and the next.
__device__ inline unsigned four_anywhere(const Source& in, int x, int y) {
    const int row = fold(y, in.size.height, in.border);
    int columns[4];
#pragma unroll
    for (int i = 0; i < 4; ++i) {
        columns[i] = fold(x + i, in.size.width, in.border);
    }
    unsigned word = 0;
#pragma unroll
    for (int i = 0; i < 4; ++i) {
        const unsigned pixel = in.pixels[max(row, 0) * in.pitch + max(columns[i], 0)];
        word |= (row < 0 || columns[i] < 0 ? 0 : pixel) << (8 * i);
    }
    return word;
}

// Fills the tile's words that lie left of the image or from column `whole` on, as far as they are
// within `reach` of the image. There are few in a row, so they are dealt out to the whole block.
template <int pitch>
__device__ void fill_sides(Pixel (*tile)[pitch], const Source& in, Area area, int whole,
                           int reach) {
    const int on_left = ceil_div(max(min(-area.left, reach), 0), 4);
    const int end = min(area.left + area.width, in.size.width + reach);
    const int words = on_left + ceil_div(max(end - whole, 0), 4);
    for (int k = thread_in_block(); k < words * area.height; k += threads_in_block()) {
        const int i = k % words - on_left;
        const int j = k / words;
        const int x = i < 0 ? 4 * i : whole + 4 * i;
        *reinterpret_cast<unsigned*>(&tile[j][x - area.left]) = four_anywhere(in, x, area.top + j);
    }
}

// Starts to fill a tile. It will be right up to `reach` columns beyond the image, and hold zeros
// further out. `lanes` threads share a row. All the block's threads must call this together.
template <int lanes, int pitch>
__device__ void start_tile(Pixel (*tile)[pitch], const Source& in, Area area, int reach) {
    const auto for_each_load = [&](auto load) {
        const int thread = thread_in_block();
        for (int i = thread % lanes * 16; i < area.width; i += lanes * 16) {
            for (int j = thread / lanes; j < area.height; j += threads_in_block() / lanes) {
                load(&tile[j][i], area.left + i, area.top + j);
            }
        }
    };
    const int whole = in.size.width / 16 * 16;  // the columns that whole loads can reach
    const bool between_sides = area.left >= 0 && area.left + area.width <= whole;
    if (between_sides && is_inside(in, 0, area.top, 1, area.height)) {
        for_each_load([&](Pixel* to, int x, int y) {
            __pipeline_memcpy_async(to, &in.pixels[y * in.pitch + x], 16);
        });
        return;
    }
    for_each_load([&](Pixel* to, int x, int y) {
        const int row = fold(y, in.size.height, in.border);
        if (row >= 0 && x >= 0 && x < whole) {
            __pipeline_memcpy_async(to, &in.pixels[row * in.pitch + x], 16);
        } else {
            *reinterpret_cast<uint4*>(to) = {};
        }
    });
    if (!between_sides) {
        __syncthreads();
        fill_sides(tile, in, area, whole, reach);
    }
}

}  // namespace stencil::filter
