#pragma once

#include "chapters/05_stencil/sixteen.cuh"

// Ways between single pixels and the words of four in which the top rungs load and store them.

namespace stencil::filter {

// A halo of at least so many pixels, made of whole loads.
__host__ __device__ constexpr int halo_for(int pixels) {
    return ceil_div(pixels, 16) * 16;
}

// Two numbers of 16 bits in each word, so that one addition works on two pixels.
struct Four {
    unsigned even;  // pixels 0 and 2
    unsigned odd;   // pixels 1 and 3
};

__device__ inline Four widen(unsigned word) {
    return {__byte_perm(word, 0, 0x4240), __byte_perm(word, 0, 0x4341)};
}

// Word 0, 1, 2 or 3. In an unrolled loop the choice costs nothing.
__device__ inline unsigned word_of(uint4 pixels, int i) {
    return i == 0 ? pixels.x : i == 1 ? pixels.y : i == 2 ? pixels.z : pixels.w;
}

// The low bytes of at(0) to at(15).
template <class At>
__device__ uint4 pack_sixteen(At at) {
    const auto two = [&](int n) { return __byte_perm(at(n), at(n + 1), 0x0040); };
    const auto four = [&](int n) { return __byte_perm(two(n), two(n + 2), 0x5410); };
    return make_uint4(four(0), four(4), four(8), four(12));
}

}  // namespace stencil::filter
