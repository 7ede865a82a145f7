#pragma once

#include <type_traits>

#include "chapters/05_stencil/filter/job.hpp"

// A thread computes sixteen sums that lie next to each other on a line. Their windows overlap, so a
// value that it has loaded once stays in a register until it has served all sixteen.

namespace stencil::filter {

inline constexpr int own_sums = 16;
inline constexpr int most_taps = 16;  // weights at a time; a longer line takes several turns
inline constexpr int window_length = own_sums + most_taps - 1;

// Here an int holds four signed bytes, and one instruction adds all four products.
__device__ inline int add_product(int sum, int weights, int pixels) {
    return __dp4a(weights, pixels, sum);
}

template <class Real>
__device__ Real add_product(Real sum, Real weight, Real pixel) {
    return sum + weight * pixel;
}

// Adds weights[tap] * at(n + tap) to each sums[n], for every tap below `taps` and `most_taps`. Only
// the compiler can index registers, so the loop is unrolled in full and left when the taps run out.
// A mask's sides are odd, so that can happen only at every second tap.
// [slide]
template <class Number, class At>
__device__ void slide(Number (&sums)[own_sums], const Number* weights, int taps, At at) {
    Number window[window_length];
#pragma unroll
    for (int i = 0; i < own_sums - 1; ++i) {
        window[i] = at(i);
    }
#pragma unroll
    for (int tap = 0; tap < most_taps; ++tap) {
        if (tap % 2 == 1 && tap >= taps) break;  // `taps` is always odd
        window[tap + own_sums - 1] = at(tap + own_sums - 1);
#pragma unroll
        for (int n = 0; n < own_sums; ++n) {
            sums[n] = add_product(sums[n], weights[tap], window[tap + n]);
        }
    }
}
// [/slide]

// to_pixel() without its division, which would cost more than a small mask's products. One over a
// power of two is exact, and a box's mean is never near enough to a half for the error to matter.
template <class Real>
struct FromReal {
    explicit FromReal(double divisor) : reciprocal(1 / divisor) {}

    __device__ unsigned operator()(Real sum) const {
        if constexpr (std::is_same_v<Real, float>) {
            return min(__float2uint_rd(sum * reciprocal + 0.5F), 255U);
        } else {
            return min(__double2uint_rd(sum * reciprocal + 0.5), 255U);
        }
    }

    Real reciprocal;
};

}  // namespace stencil::filter
