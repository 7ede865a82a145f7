#pragma once

#include <cmath>
#include <utility>

#include "common/cuda/grid.hpp"
#include "common/ladder/parts.hpp"
#include "common/ladder/rung.hpp"

namespace heat::flow {

using namespace warpbook;

struct Physics {
    float rate = 0.25f;   // k: how much of the difference to each neighbour flows in a step
    float retain = 1.0f;  // R: the share of its heat that a cell keeps in a step
};

// Above this rate each step overshoots further than the last, and the plate diverges.
inline constexpr float highest_stable_rate = 0.25f;

// A cell's next temperature. Every rung and the CPU reference call this, so they all round alike
// and agree bit for bit. The sum is grouped so that swapping up with down, or left with right,
// changes nothing; the top rung depends on that at the edges.
// [blend]
__host__ __device__ inline float blend(float centre, float up, float down, float left, float right,
                                       float rate, float retain) {
    const float inflow = fmaf(-4.0f, centre, (up + down) + (left + right));
    return retain * fmaf(rate, inflow, centre);
}
// [/blend]

// What a rung is given. It must advance `current` by `steps` steps, each of which
//   1. sets every cell whose source is not zero to that source's value ("pins" it),
//   2. blends every cell into `next`, a neighbour beyond the edge being the cell itself,
//   3. swaps the two grids.
struct Job {
    Extent size;
    int pitch = 0;  // floats from one row to the next, in all three grids
    int steps = 0;
    Physics physics;
    const float* sources = nullptr;
    float* current = nullptr;
    float* next = nullptr;

    void swap_grids() { std::swap(current, next); }
};

// For a plate that is taller than a grid.
int rows_of(const Job& job);
void solve_bands(Job& job, const Solve<Job>& solve);

}  // namespace heat::flow
