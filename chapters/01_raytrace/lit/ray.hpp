#pragma once

#include "chapters/01_raytrace/lit/vec3.hpp"

// Lit mode works on a stage: y points up, the ground is y = 0, and the scene is moved and scaled
// so that it reaches no farther than 2 from the origin. A ball is a sphere there, as a float4: its
// centre, and its radius in w.

namespace raytrace::lit {

// No ray starts farther than this from the stage's middle, which bounds the rounding of every test.
inline constexpr float stage_reach = 24;

struct Ray {
    float3 origin;
    float3 direction;  // of length 1
};

// Where a ray passes closest to a ball's centre.
struct Approach {
    float distance;  // along the ray
    float3 gap;      // from there to the centre
    float inside;  // the square of half the ray's path through the ball; not positive if it misses
};

// The schoolbook quadratic subtracts two squares of the distance to the ball, and for a small, far
// ball their rounding is larger than its radius squared. This form squares only the gap.
__host__ __device__ inline Approach approach(const Ray& ray, float4 ball) {
    const float3 to_centre = xyz(ball) - ray.origin;
    const float distance = dot(to_centre, ray.direction);
    const float3 gap = along(to_centre, -distance, ray.direction);
    return {distance, gap, fmaf(ball.w, ball.w, -dot(gap, gap))};
}

// The nearest ball that a ray has met so far.
struct Nearest {
    float distance = INFINITY;
    int index = -1;

    [[nodiscard]] __host__ __device__ bool found() const { return index >= 0; }

    // Only the way into a ball counts, so a ray that leaves a surface cannot hit it again. On a tie
    // the lower index wins, and so the order in which a rung tries the balls does not matter.
    __host__ __device__ void consider(const Ray& ray, float4 ball, int ball_index) {
        const Approach closest = approach(ray, ball);
        if (closest.inside > 0) {
            const float entry = closest.distance - sqrtf(closest.inside);
            if (entry > 0 && (entry < distance || (entry == distance && ball_index < index))) {
                distance = entry;
                index = ball_index;
            }
        }
    }
};

// What a ray is cast for. A shadow ray asks only whether anything is in the way.
enum class Want { nearest, any };

}  // namespace raytrace::lit
