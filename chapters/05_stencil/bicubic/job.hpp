#pragma once

#include <cmath>
#include <cstddef>
#include <string>

#include "chapters/05_stencil/source.hpp"
#include "common/ladder/parts.hpp"

namespace stencil::bicubic {

inline constexpr int gradient_channels = 3;  // fx, fy, fxy
inline constexpr int patch_channels = 16;    // entry 4j + i multiplies u^i v^j

// `gradient` or `coefficients`: a few floats for each pixel.
struct TableJob {
    Source in;
    float* table = nullptr;  // pixel after pixel, with no padding
    int channels = 0;        // one of the two numbers above

    // A table may pass 4 GiB, so the offset needs 64 bits.
    [[nodiscard]] float* entry(int x, int y) const {
        return table + (static_cast<std::size_t>(y) * in.size.width + x) * channels;
    }
};

// Where a column or row of the output falls in the input. The host works it out in double, once:
// as one float, position 100,000 would be known only to 1/128 of a pixel.
struct alignas(8) Place {
    int cell = 0;
    float fraction = 0;
};

struct ZoomJob {
    Source in;
    Pixel* out = nullptr;
    Extent out_size;
    int out_pitch = 0;
    const Place* columns = nullptr;  // one for each column of the output
    const Place* rows = nullptr;
};

// For an image, or a zoomed one, that is taller than a grid.
inline int rows_of(const TableJob& job) {
    return job.in.size.height;
}

inline int rows_of(const ZoomJob& job) {
    return job.out_size.height;
}

void solve_bands(TableJob& job, const Solve<TableJob>& solve);
void solve_bands(const ZoomJob& job, const Solve<ZoomJob>& solve);

// The patch at (u, v), by Horner's rule. Spelling out fmaf makes every compiler round alike.
__host__ __device__ inline float evaluate(const float* patch, float u, float v) {
    float value = 0;
    for (int j = 3; j >= 0; --j) {
        const float* a = &patch[4 * j];
        value = fmaf(value, v, fmaf(fmaf(fmaf(a[3], u, a[2]), u, a[1]), u, a[0]));
    }
    return value;
}

// A cubic overshoots beside a sharp edge, so it must be saturated as well as rounded.
__host__ __device__ inline Pixel to_pixel(float value) {
    return static_cast<Pixel>(floorf(fminf(fmaxf(value, 0.0f), 255.0f) + 0.5f));
}

// Paints three channels of a table as red, green and blue, with mid-grey for zero.
void paint_table(uchar4* picture, const TableJob& job);

// How the output differs from a bilinear zoom on the CPU by more than `tolerance` levels, or "".
std::string compare_with_bilinear(const ZoomJob& job, int tolerance);

}  // namespace stencil::bicubic
