#include "chapters/05_stencil/filter/weights.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "common/base/error.hpp"

namespace stencil::filter {
namespace {

// A row of Pascal's triangle. The longest adds up to 2^254, which a double holds with ease.
std::vector<double> binomials(int count) {
    std::vector<double> row(count);
    row[0] = 1;
    for (int last = 1; last < count; ++last) {
        for (int i = last; i > 0; --i) {
            row[i] += row[i - 1];
        }
    }
    return row;
}

Weights rectangle(Op op, Extent size) {
    const auto line = [op](int count) {
        return op == Op::gauss ? binomials(count) : std::vector<double>(count, 1);
    };
    Weights weights{.op = op, .size = size, .across = line(size.width), .down = line(size.height)};
    for (const double down : weights.down) {
        for (const double across : weights.across) {
            weights.grid.push_back(down * across);
        }
    }
    weights.divisor = op == Op::gauss ? std::ldexp(1.0, size.width + size.height - 2)
                                      : static_cast<double>(size.area());
    return weights;
}

bool all_whole(const std::vector<double>& grid) {
    return std::ranges::all_of(grid, [](double w) { return w == std::floor(w); });
}

double largest_sum(const std::vector<double>& grid) {
    return std::accumulate(grid.begin(), grid.end(), 0.0,
                           [](double sum, double w) { return sum + 255 * std::abs(w); });
}

}  // namespace

bool Weights::fit_bytes() const {
    return fit_an_int() && std::ranges::all_of(grid, [](double w) { return -128 <= w && w < 128; });
}

// Only a box has a divisor that is no power of two. Its mean is at least 1 / (2 * divisor) from a
// half, since a rectangle's area is odd, and three roundings move it by less than 2^-14.
bool Weights::fit_a_float() const {
    const bool divides = op != Op::box || (is_plain_box() && divisor < 0x1p13);
    return divides && all_whole(grid) && largest_sum(grid) < 0x1p24;
}

bool Weights::columns_fit_a_float() const {
    return largest_sum(down) < 0x1p24;
}

bool Weights::fit_an_int() const {
    return all_whole(grid) && largest_sum(grid) < 0x1p30;
}

// Each of n additions errs by at most 2^-53 of the largest sum, in either answer. The 4 is for the
// products and the division.
double Weights::slack() const {
    const double largest = largest_sum(grid);
    const bool exact = all_whole(grid) && largest < 0x1p53;
    return exact ? 0 : (grid.size() + 4) * 0x1p-52 * largest / divisor;
}

double Weights::error_in_floats() const {
    const bool exact = divisor == 1 && fit_a_float();
    return exact ? 0 : (grid.size() + 2) * 0x1p-24 * largest_sum(grid) / divisor;
}

Weights weights_for(const std::string& op, const Mask& mask) {
    if (op == "sobel") {
        if (mask.size != Extent{3, 3} || mask.weights != std::vector<double>(9, 1)) {
            throw InputError("sobel has 3x3 weights of its own, so it cannot use the mask '" +
                             mask.name + "'");
        }
        return {.op = Op::sobel, .size = mask.size, .grid = mask.weights};
    }
    if (op == "gauss") {
        if (!mask.is_rectangle()) {
            throw InputError("gauss fills a whole rectangle with binomial weights, but the mask '" +
                             mask.name + "' has gaps: give WxH, or use convolve");
        }
        return rectangle(Op::gauss, mask.size);
    }
    if (op == "box" && mask.is_rectangle()) {
        return rectangle(Op::box, mask.size);
    }
    Weights weights{.size = mask.size, .grid = {mask.weights.rbegin(), mask.weights.rend()}};
    if (op == "box") {
        weights.op = Op::box;
        std::ranges::replace_if(weights.grid, [](double w) { return w != 0; }, 1);
        weights.divisor = std::accumulate(weights.grid.begin(), weights.grid.end(), 0.0);
        if (weights.divisor == 0) {
            throw InputError("the mask '" + mask.name + "' is all zeros, so box has no mean");
        }
    }
    return weights;
}

}  // namespace stencil::filter
