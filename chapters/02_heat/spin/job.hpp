#pragma once

#include <cmath>

#include "common/cuda/grid.hpp"
#include "common/ladder/rung.hpp"

// The plate spins about its middle, under a thermal camera with a slow shutter. A pixel of the
// picture is the mean of the temperatures that pass beneath it, and those lie between cells.

namespace heat::spin {

using namespace warpbook;

struct Exposure {
    int samples = 1;
    float cosine = 1, sine = 0;  // of the turn before each sample
};

// What a rung is given. Both grids have `pitch` floats from one row to the next. The plate has a
// spare column and a spare row of zeros, so every cell has one to its right and one below.
struct Job {
    Extent size;
    int pitch = 0;
    Exposure exposure;
    const float* plate = nullptr;
    float* picture = nullptr;
};

// An arm reaches from the middle of the plate to a point. This turns it on to the next sample.
__host__ __device__ inline float2 turned(float2 arm, float cosine, float sine) {
    return make_float2(fmaf(arm.x, cosine, arm.y * sine), fmaf(arm.y, cosine, -arm.x * sine));
}

__host__ __device__ inline float mix(float from, float to, float share) {
    return fmaf(share, to - from, from);
}

// The temperature at a point, cell (0, 0) being at (0, 0). This is bilinear sampling by hand: clamp
// to the plate, load the four cells around the point, and blend.
// [sample]
__host__ __device__ inline float four_loads(const float* plate, int width, int height, int pitch,
                                            float x, float y) {
    x = fminf(fmaxf(x, 0), width - 1);
    y = fminf(fmaxf(y, 0), height - 1);
    const int column = static_cast<int>(x);
    const int row = static_cast<int>(y);
    const float* above = plate + (row * pitch + column);
    const float* below = above + pitch;
    const float upper = mix(above[0], above[1], x - column);
    const float lower = mix(below[0], below[1], x - column);
    return mix(upper, lower, y - row);
}
// [/sample]

}  // namespace heat::spin
