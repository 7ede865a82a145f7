#include "chapters/02_heat/flow/tiling.hpp"

#include <algorithm>
#include <cmath>

namespace heat::flow {

// The constants were fitted on an H100. They need not be exact on another card, because several
// tilings are usually within a few percent of the best.
double cycles_for(Tiling tiling, Extent size, int steps, int multiprocessors) {
    const Extent kept = tiling.kept();
    const int passes = tiling.passes(steps);
    const int rows = tiling.warps * tiling.band_rows;
    const double tiles_each = static_cast<double>(ceil_div(size.width, kept.width)) *
                              ceil_div(size.height, kept.height) / multiprocessors;
    const double blocks_each = tiling.blocks_per_multiprocessor();

    // What one pass over one tile costs: its steps, its loads and stores, and the wait for them.
    const double stepping = (6.0 * rows + 5.0 * tiling.warps + 60) * steps / passes;
    const double moving = 30.0 * rows;
    const double waiting = 4500;

    // A tile's passes come one after another, on an SM that it may have to share.
    const double sharing = std::min(std::ceil(tiles_each), blocks_each);
    const double one_tile = passes * (waiting + moving + stepping * sharing);

    // And each SM must get through its tasks. With several blocks, one works while another waits.
    const double idle = blocks_each > 1 ? 0.04 * waiting : waiting;
    const double one_sm = std::ceil(passes * tiles_each) * (idle + moving + stepping);

    const double clearing_tickets = passes > 1 ? 5000 : 0;
    return clearing_tickets + std::max(one_tile, one_sm);
}

std::vector<Tiling> tilings_for(int steps) {
    constexpr int deepest = 32;  // half of a tile's columns then go stale
    std::vector<Tiling> tilings;
    for (const int band_rows : {4, 10, 14}) {
        // In fours, so that each of an SM's four schedulers gets as many.
        for (int warps = 4; warps <= most_warps(band_rows); warps += 4) {
            for (int depth = 4; depth <= deepest && depth - 4 < steps; depth += 4) {
                const Tiling tiling{band_rows, warps, std::min(depth, steps)};
                // A tile must not reach beyond the tiles next to it: it waits only for those.
                if (tiling.kept().height >= tiling.depth) {
                    tilings.push_back(tiling);
                }
            }
        }
    }
    return tilings;
}

Tiling best_tiling(Extent size, int steps, int multiprocessors) {
    return std::ranges::min(tilings_for(steps), {}, [&](Tiling tiling) {
        return cycles_for(tiling, size, steps, multiprocessors);
    });
}

}  // namespace heat::flow
