#pragma once

// What the two rungs that take many steps in one pass have in common.
//
// A warp holds rows of a strip 128 columns wide, four cells to a lane, and gets side neighbours by
// shuffle. During a pass, a block hears nothing from another. Its outermost cells lack a neighbour,
// so with each step one more cell on every side becomes wrong ("stale"). So the pieces of the plate
// overlap by `depth` cells, the steps in a pass, and only their middles are written.

#include "chapters/02_heat/flow/job.hpp"

namespace heat::flow {

// A neighbour beyond the edge is the cell itself. That is what a mirror at the edge would show, and
// the mirror image of a plate stays its mirror image as both cool. So the steps need no edge cases:
// a piece just loads the reflection. This walks along a line with a mirror at each end, and says
// which real cell it sees: ... 1 0 | 0 1 2 | 2 1 0 | 0 1 ...
struct MirrorWalk {
    int length, cell, direction;

    __device__ MirrorWalk(int start, int cells) : length(cells) {
        const bool on_line = start >= 0 && start < length;  // the usual case needs no division
        const int phase = on_line ? start : (start % (2 * length) + 2 * length) % (2 * length);
        direction = phase < length ? 1 : -1;
        cell = phase < length ? phase : 2 * length - 1 - phase;
    }

    __device__ int next() {
        const int seen = cell;
        cell = min(max(seen + direction, 0), length - 1);
        direction = cell == seen ? -direction : direction;
        return seen;
    }
};

// A lane's four columns, x to x + 3, in a strip that starts at the column `left`.
//
// Lanes load only what is on the plate, always 16 bytes at once. The mirror image beyond a side
// comes from the other lanes of the warp, through shared memory.
struct Columns {
    int x;
    bool on_plate;  // the first column is; the others may be in the row's padding
    bool inside;    // all four are
    bool at_side;   // some lane of the strip is not inside
    int seen[4];    // the columns of the strip that they show

    __device__ Columns(int left, int width)
        : x(left + 4 * static_cast<int>(threadIdx.x)),
          on_plate(x >= 0 && x < width),
          inside(x >= 0 && x + 4 <= width),
          at_side(left < 0 || left + 4 * warp_size > width) {
        MirrorWalk walk(x, width);
        for (int& column : seen) {
            // A column whose image is not in the strip is too far out to matter.
            column = min(max(walk.next() - left, 0), 4 * warp_size - 1);
        }
    }

    // This lane's cells, out of a row of the strip as it was loaded.
    [[nodiscard]] __device__ float4 seen_in(const float4 (&row)[warp_size]) const {
        const float* cells = reinterpret_cast<const float*>(row);
        return make_float4(cells[seen[0]], cells[seen[1]], cells[seen[2]], cells[seen[3]]);
    }
};

// The last four cells of a row may run into its padding, which holds nothing that matters.
__device__ inline void store(float4 cells, float* grid, unsigned pitch, int x, int y) {
    *reinterpret_cast<float4*>(&grid[y * pitch + x]) = cells;
}

// A source is pinned only once. After that it is blended with a rate of 0 and a retain of 1, which
// leave its temperature as it is, so holding it costs no extra instruction.
// Only a job's very last step must blend the sources like any other cell.
struct RowPhysics {
    float4 rate, retain;
};

// Four bits say which of a lane's cells in a row are sources: its mark.
__device__ inline float4 unless_marked(unsigned mark, float value, float held) {
    return make_float4((mark & 1) != 0 ? held : value, (mark & 2) != 0 ? held : value,
                       (mark & 4) != 0 ? held : value, (mark & 8) != 0 ? held : value);
}

__device__ inline RowPhysics physics_of(unsigned mark, Physics physics) {
    return {unless_marked(mark, physics.rate, 0), unless_marked(mark, physics.retain, 1)};
}

// With `loses_heat` false, the compiler drops one multiplication in six operations.
template <bool loses_heat>
// [row]
__device__ float4 step_row(float4 up, float4 row, float4 down, const RowPhysics& physics) {
    const float left = __shfl_up_sync(all_lanes, row.w, 1);
    const float right = __shfl_down_sync(all_lanes, row.x, 1);
    const float4 rate = physics.rate;
    const float4 retain = loses_heat ? physics.retain : make_float4(1, 1, 1, 1);
    return make_float4(blend(row.x, up.x, down.x, left, row.y, rate.x, retain.x),
                       blend(row.y, up.y, down.y, row.x, row.z, rate.y, retain.y),
                       blend(row.z, up.z, down.z, row.y, row.w, rate.z, retain.z),
                       blend(row.w, up.w, down.w, row.z, right, rate.w, retain.w));
}
// [/row]

}  // namespace heat::flow
