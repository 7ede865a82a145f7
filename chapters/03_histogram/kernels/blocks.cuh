#pragma once

#include <algorithm>

#include "common/cuda/device.hpp"
#include "common/cuda/grid.hpp"

namespace histogram {

// The grid for a grid-stride loop over `items`: no more blocks than the card holds at once, since
// each one has bins to clear and merge. But never so few that one of them could count 2^32 pixels,
// which its 32-bit shared bins cannot hold; an item is up to 16 pixels.
inline unsigned blocks_for(std::size_t items, int threads) {
    using namespace warpbook;
    static const int threads_per_sm = device_attribute(cudaDevAttrMaxThreadsPerMultiProcessor);
    const std::size_t resident = device().multiprocessors * (threads_per_sm / threads);
    const std::size_t fewest = items / (1 << 27) + 1;
    return std::max(fewest, std::min(resident, ceil_div(items, threads)));
}

}  // namespace histogram
