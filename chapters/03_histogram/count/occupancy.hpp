#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "common/base/table.hpp"

namespace histogram::count {

// What one block takes from an SM for as long as it lives.
struct BlockNeeds {
    int threads = 0;
    int registers = 0;  // a thread; 0 if unknown
    int shared_bytes = 0;
};

// What an SM has to give.
struct SmLimits {
    int threads = 0;
    int blocks = 0;
    int registers = 0;
    int shared_bytes = 0;
    int reserved_shared_bytes = 0;  // the system's own, in each block
};

// How many blocks each resource has room for; 0 where a block needs none, or that is unknown.
struct Room {
    int by_threads = 0;
    int by_registers = 0;
    int by_shared = 0;
    int by_slots = 0;

    [[nodiscard]] int resident() const;

    // The resources that have room for no more than resident(): "threads, registers".
    [[nodiscard]] std::string limited_by() const;
};

Room room_for(BlockNeeds block, SmLimits sm);

// The grid for a grid-stride loop over `items`: no more blocks than the card holds at once, since
// each one has bins to clear and merge. But never so few that one of them could count 2^32 pixels,
// which its 32-bit shared bins cannot hold; an item is up to 16 pixels.
unsigned blocks_for(std::size_t items, int threads);

// One of these at the end of a rung's file gives it a row in --occupancy.
struct ShowKernel {
    template <class ForBytes, class ForFloats>
    ShowKernel(const char* name, ForBytes* bytes, ForFloats* floats, int threads, int shared_bytes)
        : rung(name),
          for_bytes(reinterpret_cast<const void*>(bytes)),
          for_floats(reinterpret_cast<const void*>(floats)),
          declared{threads, 0, shared_bytes} {
        all().push_back(this);
    }

    static std::vector<const ShowKernel*>& all();

    std::string rung;
    const void* for_bytes;
    const void* for_floats;
    BlockNeeds declared;  // only the simulator needs telling of shared memory; a GPU checks it
};

// The text of --occupancy, for every rung or the named one. Throws Failure if room_for() and the
// CUDA runtime disagree.
std::string occupancy_report(bool floats, const std::string& only);

// Its table alone.
warpbook::RecordedTable occupancy_table(bool floats, const std::string& only);

}  // namespace histogram::count
