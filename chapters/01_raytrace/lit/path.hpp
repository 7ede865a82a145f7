#pragma once

#include "chapters/01_raytrace/lit/job.hpp"

// The colour of a pixel. Every rung and the CPU reference take the same steps, and differ only in
// how they find the balls on a ray.
//
// Each bounce off a small sphere magnifies an error in a ray many times over, so all of them must
// round alike. No compiler may fuse a multiply and an add here (see ../CMakeLists.txt), and where
// we want that we write fmaf.

namespace raytrace::lit {

struct Surface {
    float3 point;
    float3 normal;
    float3 matte;     // the share of light that it scatters
    float3 shine;     // the share that it mirrors when seen head on
    float clearness;  // 0 if the ray meets nothing but sky
};

__host__ __device__ inline Surface surface_at(const float4* balls, const float4* paints,
                                              const Ray& ray, Nearest hit) {
    constexpr float3 varnish{0.06f, 0.06f, 0.06f};
    if (hit.found()) {
        const float4 ball = balls[hit.index];
        const float4 paint = paints[hit.index];
        const Approach closest = approach(ray, ball);
        const float3 inward = along(closest.gap, sqrtf(closest.inside), ray.direction);
        const float3 normal = (-1 / ball.w) * inward;
        return {along(xyz(ball), ball.w, normal), normal, (1 - paint.w) * xyz(paint),
                mix(varnish, xyz(paint), paint.w), 1};
    }
    if (ray.direction.y > -1e-6f) {
        return {};
    }
    float3 point = along(ray.origin, -ray.origin.y / ray.direction.y, ray.direction);
    point.y = 0;
    return {point, {0, 1, 0}, ground_colour(point), 3 * varnish, clearness(point)};
}

// What a light adds to a surface that it shines on: matte colour and a highlight.
__host__ __device__ inline float3 lit_by(Light lamp, const Surface& surface, float3 mirrored) {
    const float facing = dot(surface.normal, lamp.direction);
    const float glint = squared(clamped(dot(mirrored, lamp.direction)), 6);
    const float highlight = fmaf(60, squared(glint, 3), 0.25f * glint);
    return lamp.colour * along(facing * surface.matte, highlight, surface.shine);
}

// A ray on its way from the eye, and the light that has come back along it so far. With this a loop
// takes the place of recursion.
struct Path {
    Ray ray;
    float3 sum{0, 0, 0};
    float3 share{1, 1, 1};  // of what the ray meets next, how much survives the mirrors before it
    float glancing = 0;     // every surface mirrors more at a glancing angle

    // Mirrors the ray in the surface. Returns false if there is nothing there but sky.
    __host__ __device__ bool bounce_off(const Surface& surface) {
        if (surface.clearness < 1) {
            sum = along(sum, 1 - surface.clearness, share * sky(ray.direction));
            if (surface.clearness == 0) {
                return false;
            }
            share = surface.clearness * share;
        }
        const float head_on = -dot(ray.direction, surface.normal);
        glancing = 0.6f * squared(clamped(1 - head_on), 3);
        ray = {surface.point, unit(along(ray.direction, 2 * head_on, surface.normal))};
        return true;
    }

    // Adds the light that the same surface gives off.
    __host__ __device__ void gather(const Surface& surface, float3 glow) {
        sum = along(sum, 1 - glancing, share * glow);
        share = share * mix(surface.shine, {1, 1, 1}, glancing);
    }

    // For a path that is out of bounces, a guess at the rest is better than black.
    [[nodiscard]] __host__ __device__ float3 cut_short() const {
        return sum + share * ambient(ray.direction);
    }
};

// The light that comes back along a ray. This is the loop of kernels/01_brute.cu, for any Finder
// whose find<want>(ray) returns the Nearest ball on a ray.
template <class Finder>
__host__ __device__ float3 follow(const World& world, const Finder& finder, Ray ray) {
    Path path{ray};
    for (int bounce = 0; bounce <= world.bounces; ++bounce) {
        const Nearest hit = finder.template find<Want::nearest>(path.ray);
        const Surface surface = surface_at(world.balls, world.paints, path.ray, hit);
        if (!path.bounce_off(surface)) {
            return path.sum;
        }
        float3 glow = ambient(surface.normal) * surface.matte;
        for (int i = 0; i < light_count; ++i) {
            const Light lamp = light(i);
            if (dot(surface.normal, lamp.direction) > 0 &&
                !finder.template find<Want::any>({surface.point, lamp.direction}).found()) {
                glow = glow + lit_by(lamp, surface, path.ray.direction);
            }
        }
        path.gather(surface, glow);
    }
    return path.cut_short();
}

// The Finder for the CPU.
struct PlainSearch {
    const std::vector<float4>& balls;

    template <Want want>
    [[nodiscard]] Nearest find(const Ray& ray) const {
        Nearest hit;
        for (std::size_t i = 0; i < balls.size() && !(want == Want::any && hit.found()); ++i) {
            hit.consider(ray, balls[i], static_cast<int>(i));
        }
        return hit;
    }
};

}  // namespace raytrace::lit
