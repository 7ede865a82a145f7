#pragma once

// The operations that <cuda_fp16.h> and cuRAND are made of. They could be plain C++ in a header,
// but an interpreter would take dozens of steps over a conversion and thousands over a jump. Unlike
// the other primitives, they serve the host too.

#include <warpsim/qualifiers.hpp>

namespace warpsim {

enum class Rounding { nearest, toward_zero, up, down };

// The shift register of cuRAND's generator has this many words of 32 bits.
inline constexpr int xorwow_words = 5;

}  // namespace warpsim

__WARPSIM_BEGIN_BOTH
extern "C" {

// Between a number and the 16 bits of a half (runtime/half.cpp).
__attribute__((const)) unsigned short __warpsim_to_half(double value, warpsim::Rounding rounding);
__attribute__((const)) double __warpsim_from_half(unsigned short bits);

// Moves the shift register on by `sequences` times 2^67 steps, and `steps` more
// (runtime/xorwow.cpp). In a kernel, `words` must be a local array.
void __warpsim_skip_random(unsigned* words, unsigned long long sequences, unsigned long long steps);
}
__WARPSIM_END_BOTH
