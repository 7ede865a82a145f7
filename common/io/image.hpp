#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "common/base/extent.hpp"

namespace warpbook {

// Pixels row after row, top row first.
template <class T>
struct Image {
    Extent size;
    std::vector<T> pixels;
};

struct Rgb {
    std::uint8_t r, g, b;
    bool operator==(const Rgb&) const = default;
};

// All the readers know the format from the content, put a background behind transparent pixels,
// ignore gamma, and apply EXIF orientation. They throw InputError, naming the file and the cause,
// for what they cannot read and for more than max_area pixels. docs/formats.md has the details.

// Grey is round(0.299 R + 0.587 G + 0.114 B), on a scale of 0..255.
[[nodiscard]] Image<std::uint8_t> read_grey_image(const std::string& path);

// The numbers of a .npy file as they are (NaN too), or a picture's grey on a scale of 0..1.
[[nodiscard]] Image<float> read_field(const std::string& path);

[[nodiscard]] Image<Rgb> read_colour_image(const std::string& path);

// Input for a histogram: the numbers of a floating-point .npy file as they are (NaN too) if they
// reach 2, or else the grey image. A float64 becomes the nearest float with the same whole part.
using Samples = std::variant<Image<std::uint8_t>, Image<float>>;
[[nodiscard]] Samples read_samples(const std::string& path);

}  // namespace warpbook
