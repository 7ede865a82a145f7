#pragma once

#include "chapters/01_raytrace/lit/path.hpp"

namespace raytrace::lit {

// Blocks that must fit on one multiprocessor, which limits a thread's registers. Most older cards
// hold no more than 16 blocks of any size.
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 890
inline constexpr int resident_blocks = 16;
#else
inline constexpr int resident_blocks = 20;
#endif

// This thread's pixel, in a grid with a block of tile_side x tile_side threads for each tile.
__device__ inline int2 pixel_in_tile(int first_tile, int width, int coarseness) {
    const int tile = first_tile + blockIdx.x;
    const int across = ceil_div(width, tile_side * coarseness);
    return make_int2((tile % across * tile_side + threadIdx.x) * coarseness,
                     (tile / across * tile_side + threadIdx.y) * coarseness);
}

// Shows the mean of a pixel's samples so far, over a whole square of pixels in a preview.
__device__ inline void add_sample(uchar4* pixels, float3* sums, int width, int height,
                                  int coarseness, int sample, int2 at, float3 colour) {
    if (sums != nullptr) {
        float3& sum = sums[at.y * width + at.x];
        sum = sample == 0 ? colour : sum + colour;
        colour = (1.0f / (sample + 1)) * sum;
    }
    const uchar4 pixel = to_pixel(colour);
    for (int y = at.y; y < min(at.y + coarseness, height); ++y) {
        for (int x = at.x; x < min(at.x + coarseness, width); ++x) {
            pixels[y * width + x] = pixel;
        }
    }
}

// The kernel of 01_brute.cu, for the rungs that differ from it only in how they find a ball.
template <class Finder>
__device__ void draw_tile(const Frame& frame, const World& world, const Finder& finder) {
    const auto [width, height] = frame.size;
    const int2 at = pixel_in_tile(frame.first_tile, width, frame.coarseness);
    if (at.x < width && at.y < height) {
        const float3 colour = tone(follow(world, finder, frame.camera.ray(at.x, at.y)));
        add_sample(frame.pixels, frame.sums, width, height, frame.coarseness, frame.sample, at,
                   colour);
    }
}

}  // namespace raytrace::lit
