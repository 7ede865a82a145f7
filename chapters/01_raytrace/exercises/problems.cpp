// The inputs and the CPU reference of this chapter's exercises.
//
// An answer may write the formula in any reasonable way, so no pixel is left on a knife edge.
// Centres are whole numbers and radii end in a half, which keeps R² - dx² - dy² at least 0.25 from
// zero, and a sphere that nearly ties with another at some pixel is replaced.

#include <algorithm>
#include <cmath>

#include "chapters/01_raytrace/sphere.hpp"
#include "common/exercise/problem.hpp"

namespace warpbook::exercise {
namespace {

using raytrace::Sphere;

// Many times the rounding error of a depth, in scenes of this scale.
constexpr float least_depth_gap = 0.002f;

// A channel is rounded down, so a last-bit difference (a fused multiply-add, or another order of
// the factors) can move it by one.
constexpr Tolerance one_level{.absolute = 1};

class Picture {
public:
    explicit Picture(Extent size)
        : size_(size), depths_(size.area(), -INFINITY), channels_(3 * size.area()) {}

    [[nodiscard]] bool nearly_ties(const Sphere& sphere) const {
        bool ties = false;
        for_each_hit(sphere, [&](std::size_t pixel, float rise) {
            ties = ties || std::abs(sphere.z + rise - depths_[pixel]) < least_depth_gap;
        });
        return ties;
    }

    void draw(const Sphere& sphere) {
        for_each_hit(sphere, [&](std::size_t pixel, float rise) {
            if (sphere.z + rise > depths_[pixel]) {
                depths_[pixel] = sphere.z + rise;
                const float level = 255 * rise / sphere.radius;
                channels_[3 * pixel] = static_cast<std::uint8_t>(level * sphere.r);
                channels_[3 * pixel + 1] = static_cast<std::uint8_t>(level * sphere.g);
                channels_[3 * pixel + 2] = static_cast<std::uint8_t>(level * sphere.b);
            }
        });
    }

    [[nodiscard]] const std::vector<std::uint8_t>& channels() const { return channels_; }

private:
    template <class Visit>
    void for_each_hit(const Sphere& sphere, Visit visit) const {
        const int column = static_cast<int>(sphere.x) + size_.width / 2;
        const int row = static_cast<int>(sphere.y) + size_.height / 2;
        const int reach = static_cast<int>(sphere.radius);
        const int right = std::min(column + reach, size_.width - 1);
        const int bottom = std::min(row + reach, size_.height - 1);
        for (int y = std::max(row - reach, 0); y <= bottom; ++y) {
            for (int x = std::max(column - reach, 0); x <= right; ++x) {
                const int distance_squared = (x - column) * (x - column) + (y - row) * (y - row);
                const float squared = sphere.radius * sphere.radius - distance_squared;
                if (squared > 0) {
                    visit(static_cast<std::size_t>(y) * size_.width + x, std::sqrt(squared));
                }
            }
        }
    }

    Extent size_;
    std::vector<float> depths_;
    std::vector<std::uint8_t> channels_;
};

// Every surface lies below z = 0. The first and last spheres sit in front, in opposite corners, so
// that a loop which misses either end of the array changes the picture.
Sphere random_sphere(int index, int count, Extent size, Random& random) {
    const int largest = std::clamp(std::max(size.width, size.height) / 4, 2, 30);
    int column = random.integer(-1, size.width);
    int row = random.integer(-1, size.height);
    float z = -5 - largest * random.uniform(1, 2);
    float radius = random.integer(1, largest) + 0.5f;
    if (index == 0 || index == count - 1) {
        column = index == 0 ? 0 : size.width - 1;
        row = index == 0 ? 0 : size.height - 1;
        z = random.uniform(-3, -2);
        radius = 1.5f;
    }
    const int x = column - size.width / 2;
    const int y = row - size.height / 2;
    return {static_cast<float>(x),   static_cast<float>(y),  z, radius, random.uniform(0.2f, 1),
            random.uniform(0.2f, 1), random.uniform(0.2f, 1)};
}

Call scene_of(int count, Extent size, Random& random) {
    Picture picture(size);
    std::vector<Sphere> spheres;
    for (int index = 0; index < count;) {
        const Sphere sphere = random_sphere(index, count, size, random);
        if (!picture.nearly_ties(sphere)) {
            picture.draw(sphere);
            spheres.push_back(sphere);
            ++index;
        }
    }
    return Call()
        .output("image", picture.channels(), {size.width, size.height, 3}, one_level)
        .input("spheres", spheres)
        .value("count", count)
        .value("width", size.width)
        .value("height", size.height);
}

// More spheres than a warp has lanes, except in a strip.
int a_few(Extent size, Random& random) {
    return is_long_strip(size) ? 3 : random.integer(33, 40);
}

Call few_spheres(Extent size, Random& random) {
    return scene_of(a_few(size, random), size, random);
}

// More spheres than constant memory holds, even without their colours. Tracing that many is quick
// only for a tiny picture, so the middling sizes get few; the large ones are for a GPU.
Call many_spheres(Extent size, Random& random) {
    const bool middling = size.area() > 64 && size.area() < 65536;
    const int count = middling || is_long_strip(size) ? a_few(size, random) : 4501;
    return scene_of(count, size, random).scratch<float>("depths", size.area());
}

const AddProblem few("raytrace", few_spheres);
const AddProblem many("raytrace-crowd", many_spheres);

}  // namespace
}  // namespace warpbook::exercise
