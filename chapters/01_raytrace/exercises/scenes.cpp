// What `./course exercise show` gives the answers of this chapter to draw.

#include <cmath>

#include "chapters/01_raytrace/sphere.hpp"
#include "common/exercise/scene.hpp"

namespace warpbook::exercise {
namespace {

using Bytes = std::vector<std::uint8_t>;

// No multiple of a block's side, and the spiral runs off the edges, so a lost edge shows.
constexpr Extent size{510, 359};
constexpr int count = 40;

// Spheres that grow and change colour along a spiral.
Call spiral(const Bytes& /*last*/) {
    std::vector<raytrace::Sphere> spheres;
    for (int i = 0; i < count; ++i) {
        const float turn = 0.42f * i;
        const float distance = 8 * std::exp(0.088f * i) + 2.2f * i;
        const auto shade = [&](float phase) { return 0.62f + 0.38f * std::cos(0.23f * i + phase); };
        spheres.push_back({distance * std::cos(turn), 0.8f * distance * std::sin(turn),
                           -200 + 1.5f * i, 5 + 0.24f * distance, shade(0), shade(2.1f),
                           shade(4.2f)});
    }
    return Call()
        .output("image", Bytes(3 * size.area()), {size.width, size.height, 3})
        .input("spheres", spheres)
        .value("count", count)
        .value("width", size.width)
        .value("height", size.height);
}

Call spiral_with_depths(const Bytes& last) {
    return spiral(last).scratch<float>("depths", size.area());
}

const AddScene few("raytrace", {spiral});
const AddScene many("raytrace-crowd", {spiral_with_depths});

}  // namespace
}  // namespace warpbook::exercise
