#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "chapters/01_raytrace/lit/job.hpp"
#include "chapters/01_raytrace/lit/motion.hpp"
#include "chapters/01_raytrace/scene/scene_file.hpp"

namespace raytrace::lit {

// Where the camera stands, as the user sees it.
struct Orbit {
    static constexpr float max_elevation = 89;
    static constexpr float min_zoom = 0.25f;
    static constexpr float max_zoom = 20;

    float azimuth = 0;    // degrees round the scene; from 0 it is seen as in flat mode
    float elevation = 8;  // degrees above the ground
    float zoom = 1;       // at 1 the scene fits the picture; at 2 the camera is half as far away

    bool operator==(const Orbit&) const = default;
};

// Reads "AZIMUTH,ELEVATION,ZOOM". Throws InputError.
Orbit parse_orbit(const std::string& text);

// A scene, moved and scaled to stand on the ground in the middle of the stage (see ray.hpp).
class Stage {
public:
    Stage(const Scene& scene, Extent size);

    // Each sample aims at another point within the pixels; sample 0 at their centres.
    [[nodiscard]] Camera camera(const Orbit& orbit, int sample = 0) const;

    std::vector<float4> balls;
    std::vector<float4> paints;

private:
    void aim();

    Extent size_;
    float pixel_width_;  // at a distance of 1 from the eye
    float3 target_{0, 0.2f, 0};
    float distance_ = 2;
};

// A mirror ball in a ring of beads, on a spiral carpet of more. The beads shrink as they multiply.
Scene showpiece(int count, std::uint64_t seed);

// Which of its balls are the ring.
Ring showpiece_ring(int count);

}  // namespace raytrace::lit
