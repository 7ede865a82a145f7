#pragma once

#include <cstdint>

#include "common/cuda/buffer.hpp"

namespace raytrace::lit {

// Sorts 64-bit keys that lie on the device: with CUB on a card (cuda_only/), and on the host for
// the simulator (sim_only/).
class KeySorter {
public:
    // Only the bits from `first_bit` up count. Keys that agree in those keep their order.
    KeySorter(int count, int first_bit);

    void sort(const std::uint64_t* keys, std::uint64_t* sorted);

private:
    int count_;
    int first_bit_;
    warpbook::DeviceBuffer<char> scratch_;
};

}  // namespace raytrace::lit
