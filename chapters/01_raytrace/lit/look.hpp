#pragma once

#include "chapters/01_raytrace/lit/ray.hpp"

// The lights, the sky, the ground and the film. Colours are amounts of light, and may pass 1.
// There is no powf or expf here, because their last bits differ between the CPU and the GPU.

namespace raytrace::lit {

// x to the power 2, 4, 8, ...
__host__ __device__ inline float squared(float x, int times = 1) {
    for (int i = 0; i < times; ++i) {
        x *= x;
    }
    return x;
}

__host__ __device__ inline float clamped(float x) {
    return x > 0 ? (x < 1 ? x : 1) : 0;
}

// So far away that its rays are parallel.
struct Light {
    float3 direction;  // toward it, of length 1
    float3 colour;
};

inline constexpr int light_count = 2;

// A low, warm sun on the left, and a cool lamp behind the scene on the right, which draws its rims.
__host__ __device__ inline Light light(int which) {
    return which == 0 ? Light{{-0.8f, 0.48f, 0.36f}, {2.1f, 1.6f, 1.1f}}
                      : Light{{6 / 11.0f, 7 / 11.0f, -6 / 11.0f}, {0.3f, 0.5f, 0.85f}};
}

// Much like a sine of period 1, from parabolas.
__host__ __device__ inline float wave(float x) {
    const float phase = x - floorf(x) - 0.5f;
    return phase * fmaf(-16, fabsf(phase), 8);
}

// Streaks on a ceiling, from 0 to 1. They give the mirrors something to show.
__host__ __device__ inline float cloud(float3 direction) {
    const float reach = 1 / (clamped(direction.y) + 0.12f);
    const float u = reach * direction.x;
    const float v = reach * direction.z;
    const float broad = wave(0.42f * v + 0.15f * u + 0.22f * wave(0.31f * u - 0.13f * v));
    const float fine = wave(1.13f * v + 0.2f * u + 0.3f * wave(0.53f * u + 0.37f * v));
    return squared(clamped(0.4f + 0.4f * broad + 0.2f * fine));
}

// Dusk: a band of afterglow, brightest on the sun's side, under a deep blue.
__host__ __device__ inline float3 sky(float3 direction) {
    const float low = 1 - clamped(direction.y);
    const float sunward = squared(clamped(0.5f - 0.49f * direction.x + 0.1f * direction.z));
    const float3 glow = mix({0.2f, 0.06f, 0.16f}, {2.6f, 0.8f, 0.16f}, sunward);
    const float3 clear = mix({0.008f, 0.028f, 0.1f}, glow, squared(low, 4));
    const float3 lit_cloud = mix({0.1f, 0.08f, 0.2f}, {1.3f, 0.5f, 0.3f}, sunward);
    return mix(clear, lit_cloud, cloud(direction) * clamped(5 * direction.y));
}

// The light from the whole sky, on a surface that faces this way.
__host__ __device__ inline float3 ambient(float3 normal) {
    return mix({0.03f, 0.02f, 0.03f}, {0.08f, 0.1f, 0.18f}, fmaf(0.5f, normal.y, 0.5f));
}

// How much of the ground at a point shows through the haze: 1 in the middle of the stage, and 0
// from its edge on.
__host__ __device__ inline float clearness(float3 point) {
    constexpr float edge = stage_reach / 2;
    return squared(clamped(1 - dot(point, point) * (1 / (edge * edge))));
}

__host__ __device__ inline float3 ground_colour(float3 point) {
    constexpr float tiles_a_unit = 6;
    const int tile =
        static_cast<int>(floorf(tiles_a_unit * point.x) + floorf(tiles_a_unit * point.z));
    return tile % 2 == 0 ? float3{0.022f, 0.03f, 0.055f} : float3{0.014f, 0.02f, 0.04f};
}

// An S-shaped curve from any amount of light to 0..1, so that highlights fade to white.
__host__ __device__ inline float3 tone(float3 amount) {
    const float3 raised = amount * along({0.45f, 0.45f, 0.45f}, 2.2f, amount);
    const float3 whole = raised + along({0.5f, 0.5f, 0.5f}, 0.35f, amount);
    return {raised.x / whole.x, raised.y / whole.y, raised.z / whole.z};
}

// A screen shows about the square of what it is sent.
__host__ __device__ inline unsigned char to_byte(float brightness) {
    return static_cast<unsigned char>(fmaf(255, sqrtf(clamped(brightness)), 0.5f));
}

__host__ __device__ inline uchar4 to_pixel(float3 colour) {
    return make_uchar4(to_byte(colour.x), to_byte(colour.y), to_byte(colour.z), 255);
}

}  // namespace raytrace::lit
