#pragma once

#include <cstddef>

namespace warpbook {

// The size of an image or grid. Row 0 is the top row, and rows are stored one after another.
struct Extent {
    int width = 0;
    int height = 0;

    [[nodiscard]] std::size_t area() const { return static_cast<std::size_t>(width) * height; }
    bool operator==(const Extent&) const = default;
};

// The most pixels or cells in any input, of whatever shape: as many as in 16384x16384.
inline constexpr std::size_t max_area = std::size_t{16384} * 16384;

// In pixels from the top left corner. The first pixel reaches from 0 to 1.
struct Point {
    float x = 0;
    float y = 0;
};

}  // namespace warpbook
