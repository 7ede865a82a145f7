#pragma once

#include <algorithm>
#include <cstdint>
#include <type_traits>

#include "chapters/03_histogram/count/job.hpp"

namespace histogram::count {

// A 16-byte load faults unless its address is a multiple of 16. So the pixels are seen as aligned
// words, with a few loose ones before the first word and after the last.
struct Split {
    std::size_t words = 0;
    unsigned before = 0;  // loose pixels before the words
    unsigned loose = 0;   // those, and the ones after: at most 30
};

inline Split split_into_words(const Job& job) {
    const bool floats = job.floats != nullptr;
    const std::size_t per_word = floats ? 4 : 16;
    // Where the image starts, counted in pixels from address 0.
    const std::size_t place = floats ? reinterpret_cast<std::uintptr_t>(job.floats) / sizeof(float)
                                     : reinterpret_cast<std::uintptr_t>(job.bytes);
    const unsigned before = std::min(-place % per_word, job.size.area());
    const std::size_t words = (job.size.area() - before) / per_word;
    return {words, before, static_cast<unsigned>(job.size.area() - words * per_word)};
}

// The bin of pixel n, of the 4 floats or 16 bytes in a word.
template <class Pixel>
__device__ int bin_in(uint4 word, int n) {
    const unsigned parts[] = {word.x, word.y, word.z, word.w};
    if constexpr (std::is_same_v<Pixel, float>) {
        return bin_of(__uint_as_float(parts[n]));
    } else {
        return __byte_perm(parts[n / 4], 0, 0x4440 + n % 4);  // that byte under three zeros
    }
}

}  // namespace histogram::count
