// The built-in scene. It is laid out with y up, and the mirror ball's radius is about 1.

#include <algorithm>
#include <array>
#include <numbers>

#include "chapters/01_raytrace/lit/stage.hpp"
#include "common/base/random.hpp"

namespace raytrace::lit {
namespace {

constexpr double turn = 2 * std::numbers::pi;

// Points that each turn by this much from the last never line up, like a sunflower's seeds.
constexpr double golden_angle = turn * (2 - std::numbers::phi);

constexpr float3 silver{0.96f, 0.96f, 0.98f};
constexpr float3 gold{1, 0.84f, 0.52f};

constexpr float3 ring_axis{-0.302f, 0.93f, 0.208f};

struct Bead {
    float3 centre;
    float radius;
    float3 colour;
};

constexpr std::array<Bead, 6> large_balls{{{{0, 1.6f, 0}, 1.12f, silver},
                                           {{-2.25f, 0.3f, 1.6f}, 0.3f, {0.8f, 0.05f, 0.14f}},
                                           {{2.05f, 0.5f, 1.4f}, 0.5f, gold},
                                           {{3.7f, 0.36f, -0.7f}, 0.36f, {0.03f, 0.42f, 0.55f}},
                                           {{-3.5f, 0.52f, -1.2f}, 0.52f, {0.98f, 0.8f, 0.72f}},
                                           {{1.15f, 0.24f, 1.8f}, 0.24f, silver}}};

// From cream through amber, red, violet and blue to turquoise as `place` goes from 0 to 1.
float3 palette(double place) {
    constexpr std::array<float3, 7> stops{{{1, 0.85f, 0.45f},
                                           {1, 0.55f, 0.12f},
                                           {0.92f, 0.16f, 0.2f},
                                           {0.55f, 0.1f, 0.5f},
                                           {0.14f, 0.22f, 0.7f},
                                           {0.04f, 0.5f, 0.72f},
                                           {0.2f, 0.75f, 0.72f}}};
    const double position = std::clamp(place, 0.0, 0.999) * (stops.size() - 1);
    const auto stop = static_cast<std::size_t>(position);
    return mix(stops[stop], stops[stop + 1], position - stop);
}

float3 bead_colour(double place, Random& random) {
    const float3 colour = palette(place + random.uniform(-0.035f, 0.035f));
    return random.integer(1, 14) == 1 ? gold : colour;
}

// As a scene file has it: in pixels, with y pointing down.
void add(Scene& scene, const Bead& bead) {
    const float3 centre = 100 * bead.centre;
    scene.push_back({centre.x, -centre.y, centre.z, 100 * bead.radius, bead.colour.x, bead.colour.y,
                     bead.colour.z});
}

// A tilted ring round the mirror ball, like a planet's. Small beads lie in it several deep.
void add_ring(Scene& scene, int count, Random& random) {
    constexpr float3 across{0.951f, 0.309f, 0};
    constexpr float3 toward{0.064f, -0.198f, 0.978f};
    const float largest = std::min(1.6f / std::sqrt(count + 1.0f), 0.16f);
    const float depth = std::max(0.04f - largest, 0.0f);
    for (int i = 0; i < count; ++i) {
        const double share = (i + 0.5) / count;
        const double angle = i * golden_angle;
        const float3 outward = along(std::cos(angle) * across, std::sin(angle), toward);
        const float3 centre = along(large_balls[0].centre, std::sqrt(2.2 + 4 * share), outward);
        const float band = 0.35 + 0.65 * std::abs(std::sin(turn * share));
        add(scene, {along(centre, random.uniform(-depth, depth), ring_axis), largest * band,
                    bead_colour(0.38 * share - 0.02, random)});
    }
}

// A sunflower's pattern on the ground, whose beads swell and shrink in spiral arms.
void add_carpet(Scene& scene, int count, Random& random) {
    constexpr double reach = 8;
    const double spacing = std::min(reach / std::sqrt(count + 1.0), 0.3);
    for (int i = 0, placed = 0; placed < count; ++i) {
        const double out = spacing * std::sqrt(i + 0.5);
        const double angle = i * golden_angle;
        const double swell = 0.5 + 0.5 * std::cos(3 * angle + 2.4 * out);
        const float radius = spacing * (0.12 + 0.62 * swell * swell);
        const float3 centre{static_cast<float>(out * std::cos(angle)), radius,
                            static_cast<float>(out * std::sin(angle))};
        const auto in_the_way = [&](const Bead& ball) {
            const float3 gap = ball.centre - centre;
            return std::sqrt(dot(gap, gap)) < ball.radius + radius;
        };
        if (std::ranges::none_of(large_balls, in_the_way)) {
            add(scene, {centre, radius, bead_colour(1.08 - 0.105 * out, random)});
            ++placed;
        }
    }
}

}  // namespace

Ring showpiece_ring(int count) {
    const int large = std::min<int>(count, large_balls.size());
    return {large, large + (count - large) / 4, unit(ring_axis)};
}

Scene showpiece(int count, std::uint64_t seed) {
    Scene scene;
    scene.reserve(count);
    const Ring ring = showpiece_ring(count);
    for (int i = 0; i < ring.first; ++i) {
        add(scene, large_balls[i]);
    }
    Random random(seed);
    add_ring(scene, ring.end - ring.first, random);
    add_carpet(scene, count - static_cast<int>(scene.size()), random);
    return scene;
}

}  // namespace raytrace::lit
