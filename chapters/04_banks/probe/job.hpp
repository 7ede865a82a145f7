#pragma once

#include "common/cuda/grid.hpp"
#include "common/ladder/rung.hpp"

namespace banks {

using namespace warpbook;

// In each round a thread reads its element from eight rows of a table. A row is as wide as all the
// banks, so every one of those reads has the same conflicts. The rounds start at different rows.
inline constexpr int row_bytes = 128;
inline constexpr int reads_a_round = 8;
inline constexpr int starting_rows = 4;
inline constexpr int probed_bytes = (starting_rows + reads_a_round) * row_bytes;

// Enough for lane 31 at a stride of 64 elements of 16 bytes.
inline constexpr int table_bytes = 32 * 64 * 16 + probed_bytes;
inline constexpr int probe_threads = 512;

// What a rung of either microbenchmark is given. It launches `blocks` blocks of probe_threads, and
// every thread writes the sum of the words that it has read.
struct ProbeJob {
    int setting = 0;
    int blocks = 0;
    int rounds = 0;
    const unsigned* table = nullptr;
    unsigned* sums = nullptr;
};

}  // namespace banks
