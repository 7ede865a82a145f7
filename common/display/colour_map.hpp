#pragma once

#include <array>

#include "common/io/image.hpp"

namespace warpbook {

inline constexpr int colour_map_size = 256;

// From near black through purple, red and orange to pale yellow. Equal steps in value look like
// equal steps in colour, so the eye finds no edges that are not in the data.
const std::array<Rgb, colour_map_size>& colour_map();

// For NaN and infinity: a cyan that is nowhere near the map.
extern const Rgb not_finite_colour;

}  // namespace warpbook
