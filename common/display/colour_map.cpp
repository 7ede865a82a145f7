#include "common/display/colour_map.hpp"

#include "common/example.hpp"

namespace warpbook {
namespace {

// The formula is in example.hpp, because a standalone program needs it and may include nothing
// else.
Rgb rgb_of(float value) {
    const uchar4 colour = example::colour_of(value);
    return {colour.x, colour.y, colour.z};
}

}  // namespace

const Rgb not_finite_colour = rgb_of(NAN);

const std::array<Rgb, colour_map_size>& colour_map() {
    static const auto colours = [] {
        std::array<Rgb, colour_map_size> table{};
        for (int i = 0; i < colour_map_size; ++i) {
            table[i] = rgb_of(i / (colour_map_size - 1.0f));
        }
        return table;
    }();
    return colours;
}

}  // namespace warpbook
