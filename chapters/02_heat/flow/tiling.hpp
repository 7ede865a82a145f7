#pragma once

#include <vector>

#include "chapters/02_heat/flow/job.hpp"

namespace heat::flow {

// A cell and its rate take two registers, so an SM holds fewer warps with tall bands.
__host__ __device__ constexpr int most_warps(int band_rows) {
    return band_rows <= 4 ? 16 : 12;
}

// How `resident` cuts the plate into overlapping tiles. A tile is 128 columns wide, and each warp
// of a block holds a band of its rows.
struct Tiling {
    int band_rows = 0;  // 4, 10 or 14
    int warps = 0;
    int depth = 0;  // steps a pass, and so the rows that go stale above and below

    // The columns that go stale on each side, in whole lanes.
    [[nodiscard]] __host__ __device__ int margin() const { return ceil_div(depth, 4) * 4; }

    // The middle of a tile, which is still right after a pass.
    [[nodiscard]] __host__ __device__ Extent kept() const {
        return {4 * warp_size - 2 * margin(), warps * band_rows - 2 * depth};
    }

    [[nodiscard]] int passes(int steps) const { return (steps - 1) / depth + 1; }
    [[nodiscard]] int blocks_per_multiprocessor() const { return most_warps(band_rows) / warps; }
};

// An estimate of a job's time with this tiling, in cycles of an SM.
double cycles_for(Tiling tiling, Extent size, int steps, int multiprocessors);

// Every tiling that could take so many steps, which must be at least one.
std::vector<Tiling> tilings_for(int steps);

// The one of those that should be the fastest.
Tiling best_tiling(Extent size, int steps, int multiprocessors);

// Runs `resident` with a tiling of the caller's choice, and waits for it.
void run_tiled(Job& job, Tiling tiling);

}  // namespace heat::flow
