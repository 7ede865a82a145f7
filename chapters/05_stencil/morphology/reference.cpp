#include <algorithm>

#include "chapters/05_stencil/morphology/problem.hpp"
#include "common/base/parallel.hpp"

namespace stencil::morphology {
namespace {

// The image with `reach` more pixels on the left and right, as the border rule gives them.
GreyImage widened(const GreyImage& image, int reach, Border border) {
    const Source source = on_host(image, border);
    const Extent size{image.size.width + 2 * reach, image.size.height};
    GreyImage wide{size, std::vector<Pixel>(size.area())};
    warpbook::parallel_for(size.height, size.width, [&](int y) {
        Pixel* row = &wide.pixels[static_cast<std::size_t>(y) * size.width];
        for (int x = 0; x < size.width; ++x) {
            row[x] = source.at(x - reach, y);
        }
    });
    return wide;
}

// Offset by offset, a whole row at a time: a loop that the compiler can vectorise. The case
// erode-31 reads 258 billion pixels, which one at a time would take half a minute on 16 cores.
GreyImage take_step(const GreyImage& image, const Step& step, Border border) {
    const int width = image.size.width;
    const int reach = step.pass.mask_size.width / 2;
    const GreyImage wide = widened(image, reach, border);
    const std::vector<Pixel> zeros(width);
    GreyImage result{image.size, std::vector<Pixel>(image.size.area(), step.pass.worst())};
    warpbook::parallel_for(image.size.height, width * step.offsets.size() / 8, [&](int y) {
        Pixel* out = &result.pixels[y * width];
        for (const int2 offset : step.offsets) {
            const std::ptrdiff_t row = fold(y + offset.y, image.size.height, border);
            const Pixel* in =
                row < 0 ? zeros.data() : &wide.pixels[row * wide.size.width + reach + offset.x];
            if (step.pass.dilate) {
                std::transform(in, in + width, out, out,
                               [](Pixel a, Pixel b) { return std::max(a, b); });
            } else {
                std::transform(in, in + width, out, out,
                               [](Pixel a, Pixel b) { return std::min(a, b); });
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
