#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "chapters/05_stencil/filter/problem.hpp"
#include "common/base/parallel.hpp"

namespace stencil::filter {
namespace {

double weighted_sum(const Source& in, int x, int y, Extent mask, const double* weights) {
    double sum = 0;
    for (int dy = -(mask.height / 2); dy <= mask.height / 2; ++dy) {
        for (int dx = -(mask.width / 2); dx <= mask.width / 2; ++dx) {
            sum += *weights++ * in.at(x + dx, y + dy);
        }
    }
    return sum;
}

double sobel_length(const Source& in, int x, int y) {
    constexpr double across[] = {-1, 0, 1, -2, 0, 2, -1, 0, 1};
    constexpr double down[] = {-1, -2, -1, 0, 0, 0, 1, 2, 1};
    const double gx = weighted_sum(in, x, y, {3, 3}, across);
    const double gy = weighted_sum(in, x, y, {3, 3}, down);
    return std::sqrt(gx * gx + gy * gy);
}

// The brightest pixel under the mask less the darkest.
int contrast(const Source& in, int x, int y, Extent mask) {
    Pixel darkest = 255;
    Pixel brightest = 0;
    for (int dy = -(mask.height / 2); dy <= mask.height / 2; ++dy) {
        for (int dx = -(mask.width / 2); dx <= mask.width / 2; ++dx) {
            const Pixel pixel = in.at(x + dx, y + dy);
            darkest = std::min(darkest, pixel);
            brightest = std::max(brightest, pixel);
        }
    }
    return brightest - darkest;
}

}  // namespace

GreyImage reference(const GreyImage& image, const Weights& weights, Border border, double nudge) {
    const int width = image.size.width;
    const Source in = on_host(image, border);
    GreyImage result{image.size, std::vector<Pixel>(image.size.area())};
    parallel_for(image.size.height, width * weights.size.area(), [&](int y) {
        for (int x = 0; x < width; ++x) {
            const double sum = weights.op == Op::sobel
                                   ? sobel_length(in, x, y)
                                   : weighted_sum(in, x, y, weights.size, weights.grid.data());
            result.pixels[y * width + x] = to_pixel(sum + nudge * weights.divisor, weights.divisor);
        }
    });
    return result;
}

// Two weighted means differ by at most the weight that has moved, times the contrast. At 3x3 and
// 5x5, a Gaussian with sigma from 0.8 to 1.6 moves less than a quarter of the binomial weight.
// Rounding in the rival's own way may add 2.
std::string unlike_a_gaussian(Job& job) {
    const GreyImage image = download(job.in);
    const GreyImage theirs = download({job.out, job.in.size, job.in.pitch});
    const GreyImage ours = reference(image, job.weights, job.in.border);
    const Source in = on_host(image, job.in.border);
    const int width = image.size.width;
    std::vector<std::string> faults(image.size.height);
    parallel_for(image.size.height, width, [&](int y) {
        for (int x = 0, i = y * width; x < width; ++x, ++i) {
            const int excess = std::abs(theirs.pixels[i] - ours.pixels[i]) - 2;
            if (excess > 0 && 4 * excess > contrast(in, x, y, job.weights.size)) {
                faults[y] = fmt::format("pixel ({}, {}) is {}, too far from our {} for a Gaussian",
                                        x, y, theirs.pixels[i], ours.pixels[i]);
                return;
            }
        }
    });
    const auto first =
        std::ranges::find_if(faults, [](const std::string& fault) { return !fault.empty(); });
    return first == faults.end() ? "" : *first;
}

}  // namespace stencil::filter
