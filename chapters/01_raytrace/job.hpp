#pragma once

#include <cstdint>

#include "chapters/01_raytrace/hit.hpp"
#include "common/base/extent.hpp"
#include "common/ladder/parts.hpp"

namespace raytrace {

using warpbook::Extent;

// The pixels to fill. The one at (column, row) casts its ray at (left + column, top + row).
struct Frame {
    uchar4* pixels = nullptr;
    Extent size;
    int left = 0;
    int top = 0;
};

// What a rung is given: a frame, and the same spheres on the host and in global memory.
struct Job {
    Frame frame;
    const Sphere* host_spheres = nullptr;
    const Sphere* spheres = nullptr;
    int count = 0;
    std::uint64_t scene_id = 0;  // a new number, never 0, whenever the spheres change
};

// For a card with a watchdog. A part is a row of the frame.
warpbook::Parts parts_of(const Job& job);
void solve_parts(const Job& job, int first, int count, const warpbook::Solve<Job>& solve);

}  // namespace raytrace
