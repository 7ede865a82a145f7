// Every ray tests every sphere. All lanes of a warp read the same one, with one 16-byte load, so
// memory is no obstacle: there is simply too much arithmetic.

#include "chapters/01_raytrace/lit/kernels/tile.cuh"

namespace raytrace::lit {
namespace {

// The nearest ball on a ray. For a shadow ray any ball will do, so it stops at the first.
__device__ Nearest find_ball(const float4* balls, int count, Ray ray, bool any_will_do) {
    // Nearly all tests miss, so we ask about several balls before we branch once.
    constexpr int group = 8;
    Nearest hit;
    for (int first = 0; first < count; first += group) {
        if (first + group <= count) {
            bool any_hit = false;
#pragma unroll
            for (int i = 0; i < group; ++i) {
                any_hit |= approach(ray, __ldg(&balls[first + i])).inside > 0;
            }
            if (!any_hit) {
                continue;
            }
        }
        for (int i = first; i < min(first + group, count); ++i) {
            hit.consider(ray, __ldg(&balls[i]), i);
        }
        if (any_will_do && hit.found()) {
            break;
        }
    }
    return hit;
}

// The light that comes back along a ray. At each surface it casts a shadow ray at every light, and
// then bounces.
__device__ float3 light_along(const float4* balls, const float4* paints, int count, int bounces,
                              Ray ray) {
    Path path{ray};
    for (int bounce = 0; bounce <= bounces; ++bounce) {
        const Nearest hit = find_ball(balls, count, path.ray, false);
        const Surface surface = surface_at(balls, paints, path.ray, hit);
        if (!path.bounce_off(surface)) {
            return path.sum;
        }
        float3 glow = ambient(surface.normal) * surface.matte;
        for (int i = 0; i < light_count; ++i) {
            const Light lamp = light(i);
            if (dot(surface.normal, lamp.direction) > 0 &&
                !find_ball(balls, count, {surface.point, lamp.direction}, true).found()) {
                glow = glow + lit_by(lamp, surface, path.ray.direction);
            }
        }
        path.gather(surface, glow);
    }
    return path.cut_short();
}

// The parameters are the fields of Frame, Camera and World, which ../job.hpp explains.
__global__ void trace_brute(uchar4* pixels, float3* sums, int width, int height, int first_tile,
                            int coarseness, int sample, float3 eye, float3 corner, float3 right,
                            float3 down, const float4* balls, const float4* paints, int count,
                            int bounces) {
    const int2 at = pixel_in_tile(first_tile, width, coarseness);
    if (at.x >= width || at.y >= height) {
        return;
    }
    const Ray ray{eye, unit(along(along(corner, at.x, right), at.y, down))};
    const float3 colour = tone(light_along(balls, paints, count, bounces, ray));
    add_sample(pixels, sums, width, height, coarseness, sample, at, colour);
}

void run(Job& job) {
    const Frame& frame = job.frame;
    if (frame.tiles == 0) {
        return;
    }
    const auto [eye, corner, right, down] = frame.camera;
    const auto [balls, paints, count, bounces] = job.world;
    trace_brute<<<frame.tiles, dim3(tile_side, tile_side)>>>(
        frame.pixels, frame.sums, frame.size.width, frame.size.height, frame.first_tile,
        frame.coarseness, frame.sample, eye, corner, right, down, balls, paints, count, bounces);
}

std::string refusal(const Job& job) {
    return job.world.count > 2'000'000
               ? "takes at most 2000000 spheres: with more, a single pixel takes seconds"
               : "";
}

const AddRung<Job> rung({.order = 1,
                         .name = "brute",
                         .idea = "every ray tests every sphere",
                         .run = run,
                         .refusal = refusal,
                         .best_for = few_balls});

}  // namespace
}  // namespace raytrace::lit
