#include "chapters/04_banks/matmul/plan.hpp"

#include <algorithm>
#include <iterator>

namespace banks::matmul {
namespace {

int count_tiles(Extent size, Extent tile) {
    return ceil_div(size.width, tile.width) * ceil_div(size.height, tile.height);
}

// What splitting costs, in nanoseconds like the times in `tilings`.
constexpr double launch_time = 3000;   // of add_pieces
constexpr double piece_time = 60;      // for a thread of add_pieces to add one more
constexpr double float_time = 0.0004;  // to write one float of a piece and read it back

// The multiprocessors work side by side, so the time is that of the busiest.
double estimate(const Plan& plan, int multiprocessors) {
    const Tiling& tiling = tilings[plan.tiling];
    const int blocks = ceil_div(plan.blocks, multiprocessors);  // on that one
    const int waves = ceil_div(blocks, tiling.resident);

    // What one block does.
    const int whole = plan.whole_tiles / plan.blocks;
    int pieces = 0;
    if (plan.split_tiles > 0) {
        pieces = plan.blocks % plan.split_tiles == 0 ? 1 : 2;  // a share may lie across two tiles
    }
    const double steps = 1.0 * whole * plan.steps + ceil_div(plan.line_length(), plan.blocks);

    double time = blocks * (steps * tiling.step_time + (whole + pieces) * tiling.tile_time) +
                  waves * steps * tiling.wait_time;
    if (plan.split_tiles > 0) {
        time += launch_time + piece_time * plan.blocks / plan.split_tiles +
                float_time * static_cast<double>(plan.scratch_floats());
    }
    return time;
}

}  // namespace

Plan make_plan(Extent size, int depth, int tiling, int blocks) {
    const Extent tile = tilings[tiling].tile;
    const int tiles = count_tiles(size, tile);
    return {.tiling = tiling,
            .blocks = blocks,
            .tiles_across = ceil_div(size.width, tile.width),
            .steps = ceil_div(depth, tilings[tiling].step_depth),
            .whole_tiles = tiles - tiles % blocks,
            .split_tiles = tiles % blocks};
}

std::size_t Plan::scratch_floats() const {
    return split_tiles == 0 ? 0 : (blocks + split_tiles) * tilings[tiling].tile.area();
}

std::vector<Plan> possible_plans(Extent size, int depth, int multiprocessors) {
    std::vector<Plan> plans;
    for (int tiling = 0; tiling < std::ssize(tilings); ++tiling) {
        const auto consider = [&](int blocks) {
            const Plan plan = make_plan(size, depth, tiling, blocks);
            if (plan.split_tiles == 0 || plan.line_length() >= blocks) {
                plans.push_back(plan);
            }
        };
        const int tiles = count_tiles(size, tilings[tiling].tile);
        consider(tiles);  // nothing is split
        const int steps = plans.back().steps;
        for (int each = 1; each <= tilings[tiling].resident; ++each) {
            const int blocks = each * multiprocessors;
            consider(blocks);
            // With the same number of blocks for every tile, no block has to start on a second.
            if (blocks >= 2 * tiles) {
                consider(std::min(blocks / tiles, steps) * tiles);
            }
        }
    }
    return plans;
}

Plan best_plan(Extent size, int depth, int multiprocessors) {
    return std::ranges::min(possible_plans(size, depth, multiprocessors), {},
                            [&](const Plan& plan) { return estimate(plan, multiprocessors); });
}

}  // namespace banks::matmul
