#include <algorithm>
#include <cmath>

#include "chapters/03_histogram/count/problem.hpp"

namespace histogram::count {
namespace {

// Not bin_of(): a mistake there must not be repeated here.
int expected_bin(float pixel) {
    return std::isnan(pixel) ? 0 : static_cast<int>(std::clamp(pixel, 0.0f, 255.0f));
}

int expected_bin(Byte pixel) {
    return pixel;
}

template <class Pixel>
std::vector<Count> count_pixels(const std::vector<Pixel>& pixels) {
    std::vector<Count> bins(bin_count);
    for (const Pixel pixel : pixels) {
        ++bins[expected_bin(pixel)];
    }
    return bins;
}

}  // namespace

std::vector<Count> reference(const Input& input) {
    return std::visit([](const auto& image) { return count_pixels(image.pixels); }, input.samples);
}

}  // namespace histogram::count
