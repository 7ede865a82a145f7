#pragma once

#include "chapters/05_stencil/filter/job.hpp"
#include "common/cuda/buffer.hpp"
#include "common/cuda/grid.hpp"
#include "common/ladder/rung.hpp"

// What the rungs that take any weights share. They add in a type called Number: int where that is
// exact, and otherwise double. A float's 24 bits would already round the sums of an 11x11 Gaussian.

namespace stencil::filter {

template <template <class> class Setup>
warpbook::Run with_int_or_double(Job& job) {
    return job.weights.fit_an_int() ? warpbook::with_setup<Setup<int>>(job)
                                    : warpbook::with_setup<Setup<double>>(job);
}

template <class Number>
warpbook::DeviceBuffer<Number> upload_as(const std::vector<double>& weights) {
    return warpbook::DeviceBuffer<Number>(std::vector<Number>(weights.begin(), weights.end()));
}

// The part of a job that kernels take by value.
template <class Number>
struct Pass {
    explicit Pass(const Job& job)
        : in(job.in),
          out(job.out),
          mask(job.weights.size),
          divisor(static_cast<Number>(job.weights.divisor)),
          sobel(job.weights.op == Op::sobel) {}

    Source in;
    Pixel* out;
    Extent mask;
    Number divisor;
    bool sobel;
};

// One pixel of the result. read(i, j) gives the pixel under column i and row j of the mask.
template <class Number, class Read>
__device__ Pixel filtered(const Pass<Number>& pass, const Number* weights, Read read) {
    if (pass.sobel) {
        const int falling = read(2, 2) - read(0, 0);
        const int rising = read(2, 0) - read(0, 2);
        const int gx = falling + rising + 2 * (read(2, 1) - read(0, 1));
        const int gy = falling - rising + 2 * (read(1, 2) - read(1, 0));
        // Below 256, no whole number's root is within 0.0004 of a half: a float rounds it rightly.
        return min(__float2int_rn(sqrtf(static_cast<float>(gx * gx + gy * gy))), 255);
    }
    Number sum = 0;
    for (int j = 0; j < pass.mask.height; ++j) {
        for (int i = 0; i < pass.mask.width; ++i) {
            sum += weights[j * pass.mask.width + i] * read(i, j);
        }
    }
    return to_pixel(sum, pass.divisor);
}

}  // namespace stencil::filter
