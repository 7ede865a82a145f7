// The simulator has no CUB, so the keys go to the host and back.

#include "chapters/01_raytrace/lit/key_sorter.hpp"

#include <algorithm>

namespace raytrace::lit {

KeySorter::KeySorter(int count, int first_bit) : count_(count), first_bit_(first_bit) {}

void KeySorter::sort(const std::uint64_t* keys, std::uint64_t* sorted) {
    std::vector<std::uint64_t> copy = warpbook::from_device(keys, count_);
    std::ranges::stable_sort(copy, {}, [this](std::uint64_t key) { return key >> first_bit_; });
    CUDA_CHECK(cudaMemcpy(sorted, copy.data(), count_ * sizeof(copy[0]), cudaMemcpyHostToDevice));
}

}  // namespace raytrace::lit
