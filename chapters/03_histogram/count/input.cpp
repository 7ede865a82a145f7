#include <fmt/core.h>

#include "chapters/03_histogram/count/problem.hpp"
#include "common/base/parallel.hpp"
#include "common/base/random.hpp"
#include "common/base/text.hpp"
#include "common/io/sample_picture.hpp"

namespace histogram::count {
namespace {

Image<Byte> random_bytes(Extent size, std::uint64_t seed) {
    Image<Byte> image{size, std::vector<Byte>(size.area())};
    const std::uint64_t first_row_seed = Random(seed).bits();
    parallel_for(size.height, size.width, [&](int y) {
        Random random(Random(first_row_seed + y).bits());
        Byte* row = &image.pixels[static_cast<std::size_t>(y) * size.width];
        std::uint64_t bits = 0;
        for (int x = 0; x < size.width; ++x) {
            bits = x % 8 == 0 ? random.bits() : bits >> 8;
            row[x] = static_cast<Byte>(bits);
        }
    });
    return image;
}

Image<Byte> pattern_bytes(const std::string& pattern, Extent size, std::uint64_t seed) {
    if (pattern == "random") {
        return random_bytes(size, seed);
    }
    if (pattern == "constant") {
        return {size, std::vector<Byte>(size.area(), Random(seed).integer(0, 255))};
    }
    return sample_picture(size, seed);
}

}  // namespace

Extent Input::size() const {
    return std::visit([](const auto& image) { return image.size; }, samples);
}

const void* Input::data() const {
    return std::visit([](const auto& image) -> const void* { return image.pixels.data(); },
                      samples);
}

std::string Input::description() const {
    return fmt::format("{} {}, {}", to_string(size()), floats() ? "floats" : "bytes", name);
}

Input built_in_input(const std::string& pattern, Extent size, std::uint64_t seed, bool floats) {
    Image<Byte> bytes = pattern_bytes(pattern, size, seed);
    if (!floats) {
        return {pattern, std::move(bytes)};
    }
    Random random(seed);
    const auto with_fraction = [&](Byte pixel) { return pixel + random.uniform(0, 0.99f); };
    return {pattern, Image<float>{size, mapped(bytes.pixels, with_fraction)}};
}

Input read_input(const std::string& path) {
    return {path.substr(path.rfind('/') + 1), read_samples(path)};
}

}  // namespace histogram::count
