#pragma once

#include <cmath>

#include "chapters/01_raytrace/sphere.hpp"
#include "common/cuda/grid.hpp"
#include "common/ladder/parts.hpp"
#include "common/ladder/rung.hpp"

// What a ray along z sees. Every rung and the CPU reference use these functions, and the fused
// multiply-adds are spelled out, so that all of them round alike and agree on every pixel.

namespace raytrace::flat {

// R² - dx² - dy²: positive where the ray at (x, y) hits, and then the square of how far the
// surface there rises above the sphere's centre.
__host__ __device__ inline float rise_squared(float dx, float dy, float radius) {
    return fmaf(-dy, dy, fmaf(-dx, dx, radius * radius));
}

// Full colour where the surface faces us, fading to black at the rim.
__host__ __device__ inline uchar4 shade(const Sphere& sphere, float rise) {
    const float facing = fminf(rise / sphere.radius, 1.0f);
    return make_uchar4(static_cast<unsigned char>(255 * sphere.r * facing),
                       static_cast<unsigned char>(255 * sphere.g * facing),
                       static_cast<unsigned char>(255 * sphere.b * facing), 255);
}

// The nearest surface that a ray has met so far. The viewer looks down from positive z.
struct Hit {
    float depth = -INFINITY;
    uchar4 colour = {0, 0, 0, 255};

    // [consider]
    __host__ __device__ void consider(const Sphere& sphere, float x, float y) {
        const float squared = rise_squared(x - sphere.x, y - sphere.y, sphere.radius);
        if (squared > 0) {
            const float rise = sqrtf(squared);
            if (sphere.z + rise > depth) {  // on a tie the earlier sphere stays
                depth = sphere.z + rise;
                colour = shade(sphere, rise);
            }
        }
    }
    // [/consider]
};

// What a rung is given: an image to fill, and the same spheres on the host and in global memory.
// The pixel at (column, row) casts its ray at (column - width / 2, top + row).
struct Job {
    uchar4* image = nullptr;
    Extent size;
    int top = 0;  // the image may be a band of a taller picture
    const Sphere* host_spheres = nullptr;
    const Sphere* spheres = nullptr;
    int count = 0;
};

// Whether testing every sphere at every pixel is over before a rung could have made its lists.
bool is_tiny(const Job& job);

// For a picture that is taller than a grid, and for a card with a watchdog. A part is a row.
int rows_of(const Job& job);
void solve_bands(Job& job, const Solve<Job>& solve);
Parts parts_of(const Job& job);
void solve_parts(const Job& job, int first, int count, const Solve<Job>& solve);

}  // namespace raytrace::flat
