// CUB ships with the CUDA toolkit. Its radix sort passes over the keys once for every eight bits.

#include <cub/device/device_radix_sort.cuh>

#include "chapters/01_raytrace/lit/key_sorter.hpp"

namespace raytrace::lit {

KeySorter::KeySorter(int count, int first_bit) : count_(count), first_bit_(first_bit) {
    // With no scratch memory, it only says how much it needs.
    std::size_t bytes = 0;
    CUDA_CHECK(cub::DeviceRadixSort::SortKeys<std::uint64_t>(nullptr, bytes, nullptr, nullptr,
                                                             count_, first_bit_));
    scratch_ = warpbook::DeviceBuffer<char>(bytes);
}

void KeySorter::sort(const std::uint64_t* keys, std::uint64_t* sorted) {
    std::size_t bytes = scratch_.bytes();
    CUDA_CHECK(
        cub::DeviceRadixSort::SortKeys(scratch_.data(), bytes, keys, sorted, count_, first_bit_));
}

}  // namespace raytrace::lit
