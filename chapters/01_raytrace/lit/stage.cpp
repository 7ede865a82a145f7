#include "chapters/01_raytrace/lit/stage.hpp"

#include <array>
#include <numbers>

#include "chapters/01_raytrace/lit/box.hpp"
#include "common/base/error.hpp"
#include "common/base/text.hpp"
#include "common/io/numbers.hpp"

namespace raytrace::lit {
namespace {

// Half the picture's shorter side, at a distance of 1: a field of view of 33 degrees.
constexpr float half_view = 0.3f;

struct Axes {
    float3 right;
    float3 up;
    float3 back;
};

Axes axes_of(const Orbit& orbit) {
    const float round = std::fmod(orbit.azimuth, 360.0f) * std::numbers::pi_v<float> / 180;
    const float tilt = orbit.elevation * std::numbers::pi_v<float> / 180;
    const float3 level{std::sin(round), 0, std::cos(round)};
    const float3 vertical{0, 1, 0};
    return {{level.z, 0, -level.x},
            std::cos(tilt) * vertical - std::sin(tilt) * level,
            std::cos(tilt) * level + std::sin(tilt) * vertical};
}

// Scene files have no column for the material, so the colour decides: pale spheres are mirrors.
// Squaring turns a screen's colours into amounts of light.
float4 paint_of(const Sphere& sphere) {
    const bool mirror = std::min({sphere.r, sphere.g, sphere.b}) >= 0.5f;
    return make_float4(sphere.r * sphere.r, sphere.g * sphere.g, sphere.b * sphere.b,
                       mirror ? 1 : 0);
}

// In double and from the first centre, so that a small scene far from the origin keeps its shape.
std::vector<float4> place_on_stage(const Scene& scene) {
    using Triple = std::array<double, 3>;
    const auto centre_of = [&](const Sphere& sphere) {
        return Triple{double{sphere.x} - scene[0].x, double{scene[0].y} - sphere.y,
                      double{sphere.z} - scene[0].z};
    };
    Triple low{};
    Triple high{};
    for (const Sphere& sphere : scene) {
        for (int axis = 0; axis < 3; ++axis) {
            low[axis] = std::min(low[axis], centre_of(sphere)[axis] - sphere.radius);
            high[axis] = std::max(high[axis], centre_of(sphere)[axis] + sphere.radius);
        }
    }
    const double reach = std::hypot(high[0] - low[0], high[1] - low[1], high[2] - low[2]) / 2;
    return mapped(scene, [&](const Sphere& sphere) {
        const auto [x, y, z] = centre_of(sphere);
        const double radius = std::max(sphere.radius / reach, 1e-9);  // its square must fit a float
        return make_float4((x - (low[0] + high[0]) / 2) / reach, (y - low[1]) / reach,
                           (z - (low[2] + high[2]) / 2) / reach, radius);
    });
}

}  // namespace

Orbit parse_orbit(const std::string& text) {
    std::vector<float> numbers;
    for (std::size_t start = 0; start <= text.size();) {
        const std::size_t end = std::min(text.find(',', start), text.size());
        const auto number = parse_number(text.substr(start, end - start));
        numbers.push_back(number && std::abs(number->value) < 1e9 ? number->value : NAN);
        start = end + 1;
    }
    if (numbers.size() == 3 && std::isfinite(numbers[0]) && numbers[1] >= 0 &&
        numbers[1] <= Orbit::max_elevation && numbers[2] >= Orbit::min_zoom &&
        numbers[2] <= Orbit::max_zoom) {
        return {numbers[0], numbers[1], numbers[2]};
    }
    throw InputError(
        "'{}' is not a camera: give an azimuth in degrees, an elevation from 0 to {} and a zoom "
        "from {} to {}, as in 30,20,1.5",
        text, Orbit::max_elevation, Orbit::min_zoom, Orbit::max_zoom);
}

Stage::Stage(const Scene& scene, Extent size)
    : balls(place_on_stage(scene)),
      size_(size),
      pixel_width_(2 * half_view / std::min(size.width, size.height)) {
    paints = mapped(scene, paint_of);
    if (!scene.empty()) {
        aim();
    }
}

// Backs away until the whole scene is in view, but for small spheres that lie on the ground.
void Stage::aim() {
    float largest = 0;
    for (const float4& ball : balls) {
        largest = std::max(largest, ball.w);
    }
    const auto matters = [&](const float4& ball) {
        return ball.w > largest / 5 || ball.y > 1.01f * ball.w + 1e-6f;
    };
    Box subject;
    for (const float4& ball : balls) {
        if (matters(ball)) {
            subject.add(box_around(ball));
        }
    }
    target_ = subject.centre();

    const Axes axes = axes_of({});
    constexpr float filled = 0.92f;
    distance_ = 1e-3f;
    for (const float4& ball : balls) {
        if (matters(ball)) {
            const float3 offset = xyz(ball) - target_;
            const float across = (std::abs(dot(offset, axes.right)) + ball.w) / size_.width;
            const float upward = (std::abs(dot(offset, axes.up)) + ball.w) / size_.height;
            const float needed = 2 * std::max(across, upward) / (filled * pixel_width_);
            distance_ = std::max(distance_, dot(offset, axes.back) + needed);
        }
    }
}

Camera Stage::camera(const Orbit& orbit, int sample) const {
    // Steps of 1/p and 1/p², where p³ = p + 1, cover a square evenly however many are taken.
    const float within_x = std::fmod(0.5 + sample * 0.7548776662466927, 1.0);
    const float within_y = std::fmod(0.5 + sample * 0.5698402909980532, 1.0);
    const Axes axes = axes_of(orbit);
    const float3 right = pixel_width_ * axes.right;
    const float3 down = -pixel_width_ * axes.up;
    return {along(target_, std::min(distance_ / orbit.zoom, stage_reach - 2), axes.back),
            (within_x - 0.5f * size_.width) * right + (within_y - 0.5f * size_.height) * down -
                axes.back,
            right, down};
}

}  // namespace raytrace::lit
