// Cooperative groups' tiles of more than 32 threads. Such a tile is some neighbouring warps, which
// wait for each other while the rest of their block goes on.

#include <algorithm>

#include "machine.hpp"

namespace warpsim::engine {
namespace {

// The arguments of __warpsim_tile.
enum class TileArgument { size, value, source };

Word tile_argument(const Group& group, TileArgument which, int lane) {
    return (*group.frame)[group.step().arguments[static_cast<int>(which)]][lane];
}

// The number of warps in the tile that the group waits for, or 0 if it waits for none.
int tile_warps(const Group& group) {
    if (group.state != Group::State::at_tile) return 0;
    return tile_argument(group, TileArgument::size, lowest_lane(group.lanes)) / warpSize;
}

// As on a card, a tile goes on waiting for a warp that has exited or was never launched.
bool has_gathered(const Block& block, int first, int count) {
    if (first + count > std::ssize(block.warps)) return false;
    const auto waits = [&](const Group& group) { return tile_warps(group) == count; };
    return std::all_of(block.warps.begin() + first, block.warps.begin() + first + count,
                       [&](const WarpState& warp) {
                           return !warp.groups.empty() && std::ranges::all_of(warp.groups, waits);
                       });
}

// Hands each thread the value that it asked for, and lets it go on.
void exchange_values(Block& block, int first, int count) {
    std::vector<Word> values(static_cast<size_t>(count) * warpSize);
    for (int i = 0; i < count; ++i) {
        for (const Group& group : block.warps[first + i].groups) {
            for_each_lane(group.lanes, [&](int lane) {
                values[i * warpSize + lane] = tile_argument(group, TileArgument::value, lane);
            });
        }
    }
    for (int i = 0; i < count; ++i) {
        for (Group& group : block.warps[first + i].groups) {
            Lanes& out = group.frame->registers[group.step().out];
            for_each_lane(group.lanes, [&](int lane) {
                out[lane] =
                    values[tile_argument(group, TileArgument::source, lane) % values.size()];
            });
            block.waiting_in_tiles -= std::popcount(group.lanes);
            group = {group.frame, group.next + 1, group.lanes};
        }
    }
}

}  // namespace

// True if the threads of some tile go on.
bool Machine::open_tiles(Block& block) {
    bool opened = false;
    Place first_waiting;
    for (WarpState& warp : block.warps) {
        const auto group = std::ranges::find(warp.groups, Group::State::at_tile, &Group::state);
        if (group == warp.groups.end()) continue;
        if (const int count = tile_warps(*group);
            warp.index % count == 0 && has_gathered(block, warp.index, count)) {
            watcher_.open_tile(block, warp.index, count);
            exchange_values(block, warp.index, count);
            opened = true;
        } else if (first_waiting.line == 0) {
            first_waiting = Event{warp, *group->frame, group->step(), group->lanes}.first();
        }
    }
    if (!opened && block.waiting + block.waiting_in_tiles == block.live_threads) {
        fail({Failure::Kind::stuck_tile, first_waiting,
              "it waits for the other threads of its tile, but some of them wait elsewhere, have "
              "exited or were never launched"});
    }
    return opened;
}

}  // namespace warpsim::engine
