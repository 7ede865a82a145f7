#pragma once

#include <cmath>

#include "chapters/05_stencil/filter/weights.hpp"
#include "chapters/05_stencil/source.hpp"
#include "common/ladder/parts.hpp"

namespace stencil::filter {

struct Job {
    Source in;
    Pixel* out = nullptr;  // shaped like `in`
    Weights weights;       // on the host: each rung puts them where it wants them
};

// sum / divisor, rounded to nearest with halves up, and saturated.
__host__ __device__ inline Pixel to_pixel(int sum, int divisor) {
    const int rounded = (sum + divisor / 2) / divisor;
    return rounded < 0 ? 0 : rounded > 255 ? 255 : rounded;
}

__host__ __device__ inline Pixel to_pixel(double sum, double divisor) {
    const double value = sum / divisor;
    return value < 0 ? 0 : value > 255 ? 255 : static_cast<Pixel>(round(value));
}

// For a card with a watchdog. A part is a square of the image.
Parts parts_of(const Job& job);
void solve_parts(const Job& job, int first, int count, const Solve<Job>& solve);

// For an image that is taller than a grid. All its squares together make bands.
inline int rows_of(const Job& job) {
    return job.in.size.height;
}

inline void solve_bands(const Job& job, const Solve<Job>& solve) {
    solve_parts(job, 0, parts_of(job).count, solve);
}

}  // namespace stencil::filter
