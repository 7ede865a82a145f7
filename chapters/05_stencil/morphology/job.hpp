#pragma once

#include <vector>

#include "chapters/05_stencil/source.hpp"
#include "common/ladder/parts.hpp"

namespace stencil::morphology {

// A dilation keeps the greater of two pixels, and an erosion the lesser.
__device__ inline int better(int a, int b, bool dilate) {
    return (dilate ? a > b : a < b) ? a : b;
}

// One erosion or dilation. The tuned kernels take it by value.
//
// Erosion is the minimum of f(p + o) over the mask's offsets o, and dilation the maximum of
// f(p - o). For a dilation the mask has already been turned half round, so kernels always add.
struct Pass {
    Source in;
    Pixel* out = nullptr;  // shaped like `in`
    bool dilate = false;
    Extent mask_size;
    const Pixel* mask = nullptr;  // in global memory, row after row: 1 where it is set, else 0
};

// A pass, with what only the host needs to know of it.
struct Step {
    Pass pass;
    std::vector<Pixel> mask;    // the same as pass.mask
    std::vector<int2> offsets;  // of the places that are set, from the centre
};

// Whether a mask is too large for a tile with a halo on all four sides to pay.
inline bool is_large(Extent mask) {
    return mask.width > 63 || mask.height > 63;
}

// The bytes from one row of the transposed image to the next.
inline int turned_pitch(Extent image) {
    return ceil_div(image.height, 16) * 16;
}

// A rung must take the steps in order: one for erode or dilate, two for open or close.
//
// There are at most three images on the card: the input, the output and `spare`. With two steps,
// the first writes to `spare`. A rung may instead use it as it likes: it has room for the image
// with the mask's reach added on every side. If the mask is large, it also has room for the
// transposed image.
struct Job {
    std::vector<Step> steps;
    Pixel* spare = nullptr;
    bool is_rectangle = false;  // every place of the mask is set
    int pixels_per_thread = 4;  // for the rungs that let --study vary it

    // Sizes and the border are the same in every step.
    [[nodiscard]] const Pass& first() const { return steps.front().pass; }
};

// For a card with a watchdog. A part is a square of the image, in one step.
Parts parts_of(const Job& job);
void solve_parts(const Job& job, int first, int count, const Solve<Job>& solve);

// For an image that is taller than a grid. All its squares together make bands.
inline int rows_of(const Job& job) {
    return job.first().in.size.height;
}

inline void solve_bands(const Job& job, const Solve<Job>& solve) {
    solve_parts(job, 0, parts_of(job).count, solve);
}

}  // namespace stencil::morphology
