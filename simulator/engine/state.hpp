#pragma once

// The state of the blocks that are running.

#include <deque>
#include <set>
#include <utility>

#include "code.hpp"
#include "memory.hpp"
#include "runtime/warp.hpp"

namespace warpsim::engine {

// One call of a function. Lanes that make the same call share it, each in a column of its own.
struct Frame {
    const Code* code = nullptr;
    Frame* caller = nullptr;
    std::uint32_t call = 0;  // The caller's step.
    int depth = 0;
    std::uint64_t stack_bytes = 0;  // With those of its callers.
    LineId line = 0;                // The user's line that library code is charged to.
    unsigned lanes = 0;
    std::vector<Frame*> callees;

    std::vector<Lanes> registers;
    // For each register, the lanes whose value comes from a shuffle of a lane that was absent.
    std::vector<unsigned> unset;
    // Likewise those whose value comes from the kernel's data, if the task follows that.
    std::vector<unsigned> data;

    [[nodiscard]] const Lanes& operator[](Slot slot) const {
        return slot >= 0 ? registers[slot] : code->constants[~slot];
    }
    [[nodiscard]] unsigned unset_lanes(Slot slot) const { return slot >= 0 ? unset[slot] : 0; }
    [[nodiscard]] unsigned data_lanes(Slot slot) const { return slot >= 0 ? data[slot] : 0; }
    [[nodiscard]] LineId line_of(const Step& step) const {
        return step.line != 0 ? step.line : line;
    }
};

// A place in a kernel: the positions of the calls that lead there, outermost first.
using Path = std::array<std::uint32_t, 8>;

inline Path path_to(const Frame& frame, const Step& step) {
    Path path = {};
    std::uint32_t position = step.position;
    for (const Frame* at = &frame; at != nullptr; at = at->caller) {
        if (static_cast<size_t>(at->depth) < path.size()) path[at->depth] = position;
        position = at->caller != nullptr ? at->caller->code->steps[at->call].position : 0;
    }
    return path;
}

// Lanes of one warp that stand at the same step.
struct Group {
    enum class State { ready, spinning, at_barrier, at_tile, in_warp_op };

    Frame* frame;
    std::uint32_t next;
    unsigned lanes;
    State state = State::ready;

    [[nodiscard]] const Step& step() const { return frame->code->steps[next]; }
};

struct Block;

struct WarpState {
    Block* block = nullptr;
    int index = 0;
    std::vector<Group> groups;
    Warp lanes;
    std::array<WarpCall, warpSize> calls = {};

    std::deque<Frame> frames;
    std::unordered_map<const Code*, std::vector<Frame*>> spare_frames;
    std::deque<Region>
        arrays;  // By their number in the window. The first holds threadIdx and its kin.

    // How a loop that waits for other threads is told from one that works; see Machine::go_round.
    Address polled = 0;
    Address polled_before = 0;
    std::uint64_t changes_seen = 0;
    int idle_rounds = 0;
    int polling_rounds = 0;
    int rounds = 0;

    unsigned unset_calls = 0;
    unsigned local_data = 0;  // The lanes that have stored data in a local array.

    [[nodiscard]] int thread(int lane) const { return index * warpSize + lane; }
};

// One thread at one line.
struct Place {
    std::uint64_t block = 0;
    int thread = 0;
    LineId line = 0;
};

struct Block {
    std::uint64_t index = 0;
    size_t seat = 0;  // Blocks that run at the same time have different ones, from 0 up.
    std::deque<WarpState> warps;
    std::vector<std::unique_ptr<Region>>
        arrays;  // By their number in the window; made on first use.
    std::uint64_t steps = 0;
    int live_threads = 0;

    // The last shuffle that took a value from an absent lane, and where in shared memory such
    // values are.
    LineId absent_lane_line = 0;
    std::set<Address> unset_words;

    // The threads at the barrier, and what is known of the first to come.
    int waiting = 0;
    int votes = 0;
    Place first_waiting;
    Site barrier_site = {"", 0};
    Path barrier_path = {};

    int waiting_in_tiles = 0;  // Of more than one warp.
};

// The coordinates of the thread or block that is `index`th in x, then y, then z.
inline Extent coordinates(std::uint64_t index, const Extent& size) {
    return {static_cast<unsigned>(index % size[0]),
            static_cast<unsigned>(index / size[0] % size[1]),
            static_cast<unsigned>(index / size[0] / size[1])};
}

inline Extent extent_of(dim3 size) {
    return {size.x, size.y, size.z};
}

}  // namespace warpsim::engine
