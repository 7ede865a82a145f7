#pragma once

#include <string>
#include <vector>

#include "chapters/05_stencil/mask.hpp"

namespace stencil::filter {

enum class Op { box, gauss, sobel, convolve };

// A pixel becomes the sum of weight(o) * f(p + o), over the divisor. A convolution reads f(p - o),
// so the mask has already been turned half round. Sobel's weights are in the code, not here.
struct Weights {
    Op op = Op::convolve;
    Extent size;
    std::vector<double> grid = {};  // row after row
    double divisor = 1;

    // Where each weight is across[x] * down[y]; otherwise empty.
    std::vector<double> across = {};
    std::vector<double> down = {};

    // A box on a whole rectangle: every weight is 1.
    [[nodiscard]] bool is_plain_box() const { return op == Op::box && !across.empty(); }

    // Whether every weight is a whole number from -128 to 127, and an int holds their sums.
    [[nodiscard]] bool fit_bytes() const;

    // Whether a float holds every sum exactly, and rounds it rightly after multiplying it by
    // 1 / divisor. The second asks only about the sums with the weights `down`.
    [[nodiscard]] bool fit_a_float() const;
    [[nodiscard]] bool columns_fit_a_float() const;

    // Whether every sum is a whole number that an int holds, with room left for rounding.
    [[nodiscard]] bool fit_an_int() const;

    // How far apart, in grey levels before rounding, two right answers in doubles can be. It is 0
    // where every sum is a whole number that a double holds.
    [[nodiscard]] double slack() const;

    // The most, in grey levels, by which a sum in floats can be wrong.
    [[nodiscard]] double error_in_floats() const;
};

// Throws InputError if the operation cannot use the mask.
Weights weights_for(const std::string& op, const Mask& mask);

}  // namespace stencil::filter
