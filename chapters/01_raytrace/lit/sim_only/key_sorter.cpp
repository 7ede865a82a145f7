// The simulator has no CUB, so the keys go to the host and back. Like CUB, this is a radix sort: it
// deals the keys into piles by their lowest eight bits, then by the next eight, and so on.

#include "chapters/01_raytrace/lit/key_sorter.hpp"

#include <array>
#include <numeric>

namespace raytrace::lit {

KeySorter::KeySorter(int count, int first_bit) : count_(count), first_bit_(first_bit) {}

void KeySorter::sort(const std::uint64_t* keys, std::uint64_t* sorted) {
    std::vector<std::uint64_t> copy = warpbook::from_device(keys, count_);
    std::vector<std::uint64_t> dealt(count_);
    for (int bit = first_bit_; bit < 64; bit += 8) {
        std::array<int, 256> places{};
        for (const std::uint64_t key : copy) {
            ++places[key >> bit & 255];
        }
        std::exclusive_scan(places.begin(), places.end(), places.begin(), 0);
        for (const std::uint64_t key : copy) {
            dealt[places[key >> bit & 255]++] = key;
        }
        copy.swap(dealt);
    }
    CUDA_CHECK(cudaMemcpy(sorted, copy.data(), count_ * sizeof(copy[0]), cudaMemcpyHostToDevice));
}

}  // namespace raytrace::lit
