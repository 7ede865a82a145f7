#pragma once

#include "chapters/05_stencil/bicubic/job.hpp"

// The arithmetic that all rungs share. They differ in where the pixels come from, and in how the
// results leave. Every value is a small multiple of 1/4, so nothing here is ever rounded.

namespace stencil::bicubic {

inline constexpr int tile_width = warp_size;
inline constexpr int tile_height = 8;

// Row 4j + i gives the coefficient of u^i v^j. Within each group of columns the corners are
// (x, y), (x+1, y), (x, y+1) and (x+1, y+1). All lanes of a warp want the same element at the same
// moment, which is what constant memory is for.
// clang-format off
static __constant__ float patch_matrix[patch_channels][16] = {
    // f               fx                fy                fxy
    { 1,  0,  0,  0,    0,  0,  0,  0,    0,  0,  0,  0,    0,  0,  0,  0},
    { 0,  0,  0,  0,    1,  0,  0,  0,    0,  0,  0,  0,    0,  0,  0,  0},
    {-3,  3,  0,  0,   -2, -1,  0,  0,    0,  0,  0,  0,    0,  0,  0,  0},
    { 2, -2,  0,  0,    1,  1,  0,  0,    0,  0,  0,  0,    0,  0,  0,  0},
    { 0,  0,  0,  0,    0,  0,  0,  0,    1,  0,  0,  0,    0,  0,  0,  0},
    { 0,  0,  0,  0,    0,  0,  0,  0,    0,  0,  0,  0,    1,  0,  0,  0},
    { 0,  0,  0,  0,    0,  0,  0,  0,   -3,  3,  0,  0,   -2, -1,  0,  0},
    { 0,  0,  0,  0,    0,  0,  0,  0,    2, -2,  0,  0,    1,  1,  0,  0},
    {-3,  0,  3,  0,    0,  0,  0,  0,   -2,  0, -1,  0,    0,  0,  0,  0},
    { 0,  0,  0,  0,   -3,  0,  3,  0,    0,  0,  0,  0,   -2,  0, -1,  0},
    { 9, -9, -9,  9,    6,  3, -6, -3,    6, -6,  3, -3,    4,  2,  2,  1},
    {-6,  6,  6, -6,   -3, -3,  3,  3,   -4,  4, -2,  2,   -2, -2, -1, -1},
    { 2,  0, -2,  0,    0,  0,  0,  0,    1,  0,  1,  0,    0,  0,  0,  0},
    { 0,  0,  0,  0,    2,  0, -2,  0,    0,  0,  0,  0,    1,  0,  1,  0},
    {-6,  6,  6, -6,   -4, -2,  4,  2,   -3,  3, -3,  3,   -2, -1, -2, -1},
    { 4, -4, -4,  4,    2,  2, -2, -2,    2, -2,  2, -2,    1,  1,  1,  1},
};
// clang-format on

// The image's value and slopes at one pixel.
struct __align__(16) Point {
    float f, fx, fy, fxy;
};

// Central differences around the pixel that `f` points to, whose rows are `pitch` apart.
__device__ inline Point point_at(const int* f, int pitch) {
    // [slopes]
    const int across = f[1] - f[-1];
    const int down = f[pitch] - f[-pitch];
    const int twist = f[pitch + 1] - f[pitch - 1] - f[-pitch + 1] + f[-pitch - 1];
    return {static_cast<float>(f[0]), 0.5f * across, 0.5f * down, 0.25f * twist};
    // [/slopes]
}

// One pixel's part of a table, in registers.
template <int channels>
struct Values {
    float at[channels];
};

using Gradient = Values<gradient_channels>;
using Patch = Values<patch_channels>;

__device__ inline Gradient gradient_of(Point p) {
    return {{p.fx, p.fy, p.fxy}};
}

__device__ inline Patch patch_between(Point a, Point b, Point c, Point d) {
    const float known[16] = {a.f,  b.f,  c.f,  d.f,  a.fx,  b.fx,  c.fx,  d.fx,
                             a.fy, b.fy, c.fy, d.fy, a.fxy, b.fxy, c.fxy, d.fxy};
    Patch patch{};
#pragma unroll
    for (int row = 0; row < patch_channels; ++row) {
#pragma unroll
        for (int k = 0; k < 16; ++k) {
            patch.at[row] += patch_matrix[row][k] * known[k];
        }
    }
    return patch;
}

// For a thread that works alone, and so finds the slopes at all four corners itself. `f` is the 4x4
// pixels from (x - 1, y - 1) on, row after row. A gradient uses only 3x3 of them.
template <int channels>
__device__ Values<channels> values_from(const int* f) {
    if constexpr (channels == gradient_channels) {
        return gradient_of(point_at(f + 5, 4));
    } else {
        return patch_between(point_at(f + 5, 4), point_at(f + 6, 4), point_at(f + 9, 4),
                             point_at(f + 10, 4));
    }
}

__device__ inline void store(float* entry, const Gradient& gradient) {
    entry[0] = gradient.at[0];
    entry[1] = gradient.at[1];
    entry[2] = gradient.at[2];
}

// A patch starts on a multiple of 64 bytes, so it can leave sixteen bytes at a time.
__device__ inline void store(float* entry, const Patch& patch) {
#pragma unroll
    for (int j = 0; j < 4; ++j) {
        const float* a = &patch.at[4 * j];
        reinterpret_cast<float4*>(entry)[j] = make_float4(a[0], a[1], a[2], a[3]);
    }
}

}  // namespace stencil::bicubic
