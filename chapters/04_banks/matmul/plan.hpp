#pragma once

// How `pipelined` divides a product among blocks.

#include <cstdint>
#include <vector>

#include "chapters/04_banks/matmul/job.hpp"

namespace banks::matmul {

// One size of tile, and how a block works on it.
struct Tiling {
    Extent tile;
    Extent own;      // a thread's sums
    int step_depth;  // how many values of k are in one set of shared tiles
    int stages;      // how many sets there are
    int resident;    // how many blocks should fit on a multiprocessor at once

    // Nanoseconds, fitted to the times of many products on an H100.
    int step_time;  // for which one step keeps the multiprocessor busy
    int wait_time;  // lost in each step, but only once for all the blocks that run together
    int tile_time;  // to start on a tile, and to store it
};

// [tilings]
inline constexpr Tiling tilings[] = {
    // tile, own, step_depth, stages, resident, step_time, wait_time, tile_time
    {{256, 128}, {8, 16}, 8, 3, 1, 1235, 70, 4000},
    {{128, 64}, {8, 8}, 8, 4, 3, 320, 70, 700},
    {{64, 32}, {4, 4}, 16, 4, 4, 190, 90, 200},
    {{32, 16}, {4, 4}, 16, 4, 16, 60, 130, 150},
};
// [/tilings]

// The product is cut into tiles, numbered row by row, and the depth of each tile into steps. The
// blocks take whole tiles in turn, for as long as there is one for every block.
//
// The tiles that are left would keep only some blocks busy. So their steps are laid end to end, and
// that line is cut into an equal share for each block. What a block sums for one of these split
// tiles is a piece, and a second kernel adds up the pieces.
struct Plan {
    int tiling = 0;  // an index into `tilings`
    int blocks = 0;
    int tiles_across = 0;
    int steps = 0;  // of each tile
    int whole_tiles = 0;
    int split_tiles = 0;

    [[nodiscard]] __host__ __device__ int line_length() const { return split_tiles * steps; }

    // Where in the line a block's share begins. It ends where the next block's begins.
    [[nodiscard]] __host__ __device__ int start_of(int block) const {
        return static_cast<int>(std::int64_t{block} * line_length() / blocks);
    }

    // Whose share has this step of the line.
    [[nodiscard]] __host__ __device__ int block_of(int step) const {
        return static_cast<int>((std::int64_t{step + 1} * blocks - 1) / line_length());
    }

    // From one piece to the next along the line, the block or the tile goes up, or both do. So
    // their sum gives each piece a place of its own in the scratch memory.
    [[nodiscard]] __host__ __device__ static int place_of(int block, int split_tile) {
        return block + split_tile;
    }

    [[nodiscard]] std::size_t scratch_floats() const;
};

Plan make_plan(Extent size, int depth, int tiling, int blocks);

// The plans that are worth considering. If one splits tiles, no share is empty.
std::vector<Plan> possible_plans(Extent size, int depth, int multiprocessors);

// The one that should take the least time.
Plan best_plan(Extent size, int depth, int multiprocessors);

// Queues the kernels of `pipelined` for any of the possible plans.
void follow_plan(const Job& job, const Plan& plan, float* scratch);

}  // namespace banks::matmul
