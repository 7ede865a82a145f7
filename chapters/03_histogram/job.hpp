#pragma once

#include <cuda_runtime.h>

#include <cstddef>
#include <cstdint>

#include "common/base/extent.hpp"
#include "common/cuda/check.hpp"
#include "common/ladder/parts.hpp"

namespace histogram {

using warpbook::Extent;

using Byte = std::uint8_t;
using Count = unsigned long long;  // the 64-bit type that atomicAdd takes

inline constexpr int bin_count = 256;

__host__ __device__ inline int bin_of(Byte pixel) {
    return pixel;
}

// [bin]
// Truncated and clamped. NaN fails both comparisons, and so lands in bin 0.
__host__ __device__ inline int bin_of(float pixel) {
    return pixel >= 255 ? 255 : (pixel > 0 ? static_cast<int>(pixel) : 0);
}
// [/bin]

// What a rung is given. It must leave in bins[b] the number of pixels whose bin_of() is b,
// whatever the bins held before.
struct Job {
    Extent size;
    const void* pixels = nullptr;  // rows without padding, aligned only as one pixel must be
    bool floats = false;           // or else bytes
    Count* bins = nullptr;

    // Calls use(const Byte*) or use(const float*), so that one launch serves both types.
    template <class Use>
    void with_pixels(Use use) const {
        if (floats) {
            use(static_cast<const float*>(pixels));
        } else {
            use(static_cast<const Byte*>(pixels));
        }
    }

    void clear_bins() const { CUDA_CHECK(cudaMemsetAsync(bins, 0, bin_count * sizeof(Count))); }
};

// For a card with a watchdog. A part is a row of the image.
warpbook::Parts parts_of(const Job& job);
void solve_parts(const Job& job, int first, int count, const warpbook::Solve<Job>& solve);

}  // namespace histogram
