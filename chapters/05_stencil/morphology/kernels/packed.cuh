#pragma once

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

// Transposes four words as a 4x4 matrix of bytes: byte j of word i becomes byte i of word j.
__device__ inline uint4 turn(uint4 words) {
    const auto [a, b, c, d] = words;
    const unsigned low_ab = __byte_perm(a, b, 0x5140);
    const unsigned low_cd = __byte_perm(c, d, 0x5140);
    const unsigned high_ab = __byte_perm(a, b, 0x7362);
    const unsigned high_cd = __byte_perm(c, d, 0x7362);
    return make_uint4(__byte_perm(low_ab, low_cd, 0x5410), __byte_perm(low_ab, low_cd, 0x7632),
                      __byte_perm(high_ab, high_cd, 0x5410), __byte_perm(high_ab, high_cd, 0x7632));
}

}  // namespace stencil::morphology
