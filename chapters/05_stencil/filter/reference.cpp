#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "chapters/05_stencil/filter/problem.hpp"
#include "common/base/parallel.hpp"

namespace stencil::filter {
namespace {

// The weighted sums of all the pixels in row y. Each takes its products in the order of the mask,
// but the loop over the pixels is the innermost, where the compiler can vectorise it.
std::vector<double> weighted_sums(const Source& in, int y, Extent mask, const double* weights) {
    const int width = in.size.width;
    std::vector<double> sums(width);
    std::vector<double> row(width + mask.width - 1);
    for (int j = 0; j < mask.height; ++j) {
        for (int x = 0; x < width + mask.width - 1; ++x) {
            row[x] = in.at(x - mask.width / 2, y + j - mask.height / 2);
        }
        for (int i = 0; i < mask.width; ++i) {
            const double weight = *weights++;
            for (int x = 0; x < width; ++x) {
                sums[x] += weight * row[x + i];
            }
        }
    }
    return sums;
}

std::vector<double> sobel_lengths(const Source& in, int y) {
    constexpr double across[] = {-1, 0, 1, -2, 0, 2, -1, 0, 1};
    constexpr double down[] = {-1, -2, -1, 0, 0, 0, 1, 2, 1};
    const std::vector<double> gx = weighted_sums(in, y, {3, 3}, across);
    const std::vector<double> gy = weighted_sums(in, y, {3, 3}, down);
    std::vector<double> lengths(gx.size());
    for (std::size_t x = 0; x < lengths.size(); ++x) {
        lengths[x] = std::sqrt(gx[x] * gx[x] + gy[x] * gy[x]);
    }
    return lengths;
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
        const std::vector<double> sums =
            weights.op == Op::sobel ? sobel_lengths(in, y)
                                    : weighted_sums(in, y, weights.size, weights.grid.data());
        for (int x = 0; x < width; ++x) {
            result.pixels[y * width + x] =
                to_pixel(sums[x] + nudge * weights.divisor, weights.divisor);
        }
    });
    return result;
}

namespace {

// The first pixel of the job's output that differs from the reference with these weights by more
// than so many grey levels and a share of the contrast, or "".
std::string too_far_from(const Job& job, const Weights& weights, int levels, double share) {
    const GreyImage image = download(job.in);
    const GreyImage theirs = download({job.out, job.in.size, job.in.pitch});
    const GreyImage ours = reference(image, weights, job.in.border);
    const Source in = on_host(image, job.in.border);
    const int width = image.size.width;
    std::vector<std::string> faults(image.size.height);
    parallel_for(image.size.height, width, [&](int y) {
        for (int x = 0, i = y * width; x < width; ++x, ++i) {
            const int excess = std::abs(theirs.pixels[i] - ours.pixels[i]) - levels;
            if (excess > 0 && excess > share * contrast(in, x, y, weights.size)) {
                faults[y] = fmt::format("pixel ({}, {}) is {}, too far from our {}", x, y,
                                        theirs.pixels[i], ours.pixels[i]);
                return;
            }
        }
    });
    const auto first =
        std::ranges::find_if(faults, [](const std::string& fault) { return !fault.empty(); });
    return first == faults.end() ? "" : *first;
}

}  // namespace

// NPP 13 rounds down, and its weights follow a bell curve with this sigma. Other releases may have
// others, and two weighted means differ by at most the weight that has moved, times the contrast.
std::string unlike_a_gaussian(Job& job) {
    const int side = job.weights.size.width;
    const double sigma = 0.4 + 0.2 * side;
    Weights bell{.size = {side, side}, .divisor = 0};
    for (int y = -(side / 2); y <= side / 2; ++y) {
        for (int x = -(side / 2); x <= side / 2; ++x) {
            bell.grid.push_back(std::exp(-(x * x + y * y) / (2 * sigma * sigma)));
            bell.divisor += bell.grid.back();
        }
    }
    return too_far_from(job, bell, 2, 1.0 / 6);
}

std::string more_than_rounding(Job& job) {
    return too_far_from(job, job.weights, 1, 0);
}

}  // namespace stencil::filter
