#include <algorithm>

#include "chapters/05_stencil/morphology/problem.hpp"
#include "common/base/parallel.hpp"

namespace stencil::morphology {
namespace {

// Offset by offset, a whole row at a time: a loop that the compiler can vectorise. The case
// erode-31 reads 258 billion pixels, which one at a time would take half a minute on 16 cores.
GreyImage take_step(const GreyImage& image, const Step& step, Border border) {
    const int width = image.size.width;
    const int reach = step.pass.mask_size.width / 2;
    const bool dilate = step.pass.dilate;
    const auto keep = [dilate](Pixel a, Pixel b) {
        return dilate ? std::max(a, b) : std::min(a, b);
    };
    const Source in = on_host(image, border);
    GreyImage result{image.size, std::vector<Pixel>(image.size.area(), dilate ? 0 : 255)};
    parallel_for(image.size.height, width * step.offsets.size() / 8, [&](int y) {
        Pixel* out = &result.pixels[y * width];
        std::vector<Pixel> row;  // row y + dy, with the mask's reach on both sides
        int dy = 0;
        for (const int2 offset : step.offsets) {
            if (row.empty() || dy != offset.y) {
                dy = offset.y;
                row.resize(width + 2 * reach);
                std::ranges::generate(row,
                                      [=, x = -reach]() mutable { return in.at(x++, y + dy); });
            }
            std::transform(out, out + width, &row[reach + offset.x], out, keep);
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
