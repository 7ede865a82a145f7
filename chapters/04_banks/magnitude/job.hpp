#pragma once

#include <cmath>

#include "common/cuda/grid.hpp"
#include "common/ladder/parts.hpp"
#include "common/ladder/rung.hpp"

namespace banks::magnitude {

using namespace warpbook;

// min(255, int(sqrt(re² + im²)) / 2000). The limit comes first, because a large image's brightest
// frequency does not fit in an int.
__host__ __device__ inline unsigned char brightness(float2 value) {
    const float length = sqrtf(fmaf(value.x, value.x, value.y * value.y));
    return static_cast<int>(fminf(length, 255.0f * 2000)) / 2000;
}

// A rung must turn each complex number of the spectrum into one pixel.
struct Job {
    const float2* spectrum = nullptr;
    unsigned char* picture = nullptr;
    Extent size;
};

// For a spectrum that is taller than a grid.
inline int rows_of(const Job& job) {
    return job.size.height;
}
void solve_bands(Job& job, const Solve<Job>& solve);

}  // namespace banks::magnitude
