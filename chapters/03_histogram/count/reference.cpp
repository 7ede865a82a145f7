#include <algorithm>
#include <cmath>

#include "chapters/03_histogram/count/problem.hpp"

namespace histogram::count {

// It does not call bin_of(), so that a mistake there is not repeated here.
std::vector<Count> reference(const Input& input) {
    std::vector<Count> bins(bin_count);
    const auto count = [&](const auto& image) {
        for (const float pixel : image.pixels) {
            ++bins[std::isnan(pixel) ? 0 : static_cast<int>(std::clamp(pixel, 0.0f, 255.0f))];
        }
    };
    std::visit(count, input.samples);
    return bins;
}

}  // namespace histogram::count
