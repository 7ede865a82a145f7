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

    [[nodiscard]] bool is_small_gauss() const {
        return op == Op::gauss && size.width == size.height && (size.width == 3 || size.width == 5);
    }

    // Whether every sum is a whole number that an int holds, with room left for rounding.
    [[nodiscard]] bool fit_an_int() const;

    // How far apart, in grey levels before rounding, two right answers in doubles can be. It is 0
    // where every sum is a whole number that a double holds.
    [[nodiscard]] double slack() const;
};

// Throws InputError if the operation cannot use the mask.
Weights weights_for(const std::string& op, const Mask& mask);

}  // namespace stencil::filter
