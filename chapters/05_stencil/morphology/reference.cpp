#include <algorithm>

#include "chapters/05_stencil/morphology/problem.hpp"
#include "common/base/parallel.hpp"

// The definition would read 700 billion pixels for the case erode-101. So each row of the input is
// looked at in stretches that grow by one pixel at a time, and wherever a row of the mask has an
// unbroken stretch of that length, it is taken at once. The kernels share none of this code.

namespace stencil::morphology {
namespace {

constexpr int band_rows = 64;  // of the result, for one thread

// starts[n] lists the offsets at which a stretch of exactly n places begins.
std::vector<std::vector<int2>> stretches_of(const Step& step) {
    const auto [width, height] = step.pass.mask_size;
    std::vector<std::vector<int2>> starts;
    for (int y = 0; y < height; ++y) {
        std::size_t length = 0;
        for (int x = width - 1; x >= 0; --x) {
            length = step.mask[y * width + x] != 0 ? length + 1 : 0;
            if (length > 0 && (x == 0 || step.mask[y * width + x - 1] == 0)) {
                starts.resize(std::max(starts.size(), length + 1));
                starts[length].push_back(make_int2(x - width / 2, y - height / 2));
            }
        }
    }
    return starts;
}

// Any row, with `reach` more pixels on both sides.
std::vector<Pixel> padded_row(const Source& in, int y, int reach) {
    const int width = in.size.width;
    std::vector<Pixel> row(width + 2 * reach);
    if (const int inside = fold(y, in.size.height, in.border); inside >= 0) {
        std::copy_n(&in.pixels[inside * in.pitch], width, &row[reach]);
    }
    for (int i = 0; i < reach; ++i) {
        row[i] = in.at(i - reach, y);
        row[reach + width + i] = in.at(width + i, y);
    }
    return row;
}

// A loop that the compiler can vectorise.
void keep_better(Pixel* kept, const Pixel* others, int count, bool dilate) {
    std::transform(kept, kept + count, others, kept,
                   [dilate](Pixel a, Pixel b) { return dilate ? std::max(a, b) : std::min(a, b); });
}

GreyImage take_step(const GreyImage& image, const Step& step, Border border) {
    const int width = image.size.width;
    const int height = image.size.height;
    const Extent mask = step.pass.mask_size;
    const bool dilate = step.pass.dilate;
    const auto starts = stretches_of(step);
    GreyImage result{image.size, std::vector<Pixel>(image.size.area(), dilate ? 0 : 255)};
    const std::size_t cost = Extent{width, band_rows}.area() * (mask.width + mask.height) / 8;
    parallel_for(ceil_div(height, band_rows), cost, [&](int band) {
        const int top = band * band_rows;
        const int bottom = std::min(top + band_rows, height);
        for (int y = top - mask.height / 2; y < bottom + mask.height / 2; ++y) {
            const std::vector<Pixel> row = padded_row(on_host(image, border), y, mask.width / 2);
            std::vector<Pixel> best = row;  // best[i] is that of `length` pixels from row[i] on
            for (int length = 1; length < std::ssize(starts); ++length) {
                keep_better(best.data(), &row[length - 1], width + mask.width - length, dilate);
                for (const int2 start : starts[length]) {
                    if (y - start.y < top || y - start.y >= bottom) continue;
                    keep_better(&result.pixels[(y - start.y) * width],
                                &best[mask.width / 2 + start.x], width, dilate);
                }
            }
        }
    });
    return result;
}

}  // namespace

GreyImage reference(const GreyImage& image, const Settings& settings) {
    const std::vector<Step> steps = steps_of(settings);
    GreyImage result = take_step(image, steps.front(), settings.border);
    return steps.size() == 1 ? result : take_step(result, steps.back(), settings.border);
}

}  // namespace stencil::morphology
