#pragma once

#include <string>

#include "chapters/05_stencil/morphology/job.hpp"
#include "chapters/05_stencil/sixteen.cuh"

// What the three top rungs share: minima of four pixels at a time.

namespace stencil::morphology {

// The card has no minimum of four bytes (__vminu4 is six instructions on sm_90), but it has one of
// two 16-bit halves. The high byte of that minimum is the minimum of the high bytes, whatever the
// low bytes hold. So four pixels are kept as two words, and need no masking.
struct Four {
    unsigned even = ~0U;  // pixels 0 and 2, in bytes 1 and 3
    unsigned odd = ~0U;   // pixels 1 and 3

    __device__ static Four from(unsigned word) { return {word << 8, word}; }
    [[nodiscard]] __device__ unsigned word() const { return __byte_perm(even, odd, 0x7351); }
};

// [least]
__device__ inline Four least(Four a, Four b) {
    return {__vminu2(a.even, b.even), __vminu2(a.odd, b.odd)};
}
// [/least]

__device__ inline Four least(Four a, Four b, Four c) {
    return {__vimin3_u16x2(a.even, b.even, c.even), __vimin3_u16x2(a.odd, b.odd, c.odd)};
}

// A dilation is an erosion of the negative, so these rungs only ever take minima: they pass every
// pixel through this on its way in and on its way out.
__device__ inline unsigned flip(const Pass& pass, unsigned word) {
    return word ^ (pass.dilate ? ~0U : 0U);
}

__device__ inline uint4 flip(const Pass& pass, uint4 words) {
    return make_uint4(flip(pass, words.x), flip(pass, words.y), flip(pass, words.z),
                      flip(pass, words.w));
}

inline constexpr int tile_threads = 256;
inline constexpr int widest_reach = 31;

// A block of tile_threads loads `rows` rows of `groups` times sixteen pixels: at most 8 groups
// each.
template <int groups>
__device__ void load_tile(uint4* tile, const Pass& pass, int left, int top, int rows) {
    const int thread = threadIdx.y * blockDim.x + threadIdx.x;
    const int count = rows * groups;
    if (!is_inside(pass.in, left, top, 16 * groups, rows)) {
        for (int i = thread; i < count; i += tile_threads) {
            tile[i] =
                flip(pass, sixteen_anywhere(pass.in, left + i % groups * 16, top + i / groups));
        }
        return;
    }
    // All the loads start before the first is waited for.
    uint4 loaded[8] = {};
#pragma unroll
    for (int turn = 0; turn < 8; ++turn) {
        const int i = turn * tile_threads + thread;
        if (i < count) {
            loaded[turn] = sixteen_inside(pass.in, left + i % groups * 16, top + i / groups);
        }
    }
#pragma unroll
    for (int turn = 0; turn < 8; ++turn) {
        const int i = turn * tile_threads + thread;
        if (i < count) {
            tile[i] = flip(pass, loaded[turn]);
        }
    }
}

inline std::string beyond_the_tile(const Job& job) {
    const Extent mask = job.first().mask_size;
    const bool fits = mask.width / 2 <= widest_reach && mask.height / 2 <= widest_reach;
    return fits ? "" : "its tile has room for masks of up to 63x63";
}

}  // namespace stencil::morphology
