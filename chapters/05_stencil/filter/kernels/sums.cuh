#pragma once

#include "chapters/05_stencil/filter/job.hpp"
#include "common/cuda/buffer.hpp"

// What the first two rungs share. They add in a type called Number: int where that is
// exact, and otherwise double. A float's 24 bits would already round the sums of an 11x11 Gaussian.

namespace stencil::filter {

template <template <class> class Setup>
Run with_int_or_double(Job& job) {
    return job.weights.fit_an_int() ? with_setup<Setup<int>>(job) : with_setup<Setup<double>>(job);
}

template <class Number>
DeviceBuffer<Number> upload_as(const std::vector<double>& weights) {
    return DeviceBuffer<Number>(std::vector<Number>(weights.begin(), weights.end()));
}

// The length of the Sobel gradient of 3x3 pixels, whose rows are `pitch` apart.
__device__ inline unsigned char sobel_length(const unsigned char* window, int pitch) {
    const int falling = window[2 * pitch + 2] - window[0];
    const int rising = window[2] - window[2 * pitch];
    const int gx = falling + rising + 2 * (window[pitch + 2] - window[pitch]);
    const int gy = falling - rising + 2 * (window[2 * pitch + 1] - window[1]);
    // Below 256, no whole number's root is within 0.0004 of a half: a float rounds it rightly.
    return min(__float2int_rn(sqrtf(static_cast<float>(gx * gx + gy * gy))), 255);
}

}  // namespace stencil::filter
