#pragma once

#include <cstddef>

#include "common/ladder/entry.hpp"

// A ceiling moves as many bytes as a problem must, on buffers of its own, and does nothing else.
// A rung that takes as long has nothing left to gain, unless it finds a way to move fewer.

namespace warpbook {

// Reads `bytes` and writes as many, `times` over.
Entry copy_ceiling(std::size_t bytes, int times = 1);

Entry read_ceiling(std::size_t bytes);
Entry write_ceiling(std::size_t bytes);

// For a problem that arithmetic limits instead: as many fp32 multiply-adds, on registers alone.
Entry fma_ceiling(std::size_t count);

// Their kernels, which do nothing but move memory as fast as the card can. Pointers must be aligned
// to 16 bytes, and `bytes` a multiple of 16.
void copy_words(void* to, const void* from, std::size_t bytes);
void fill_words(void* to, std::size_t bytes, unsigned word);

// Adds all 32-bit words to *sum, modulo 2^32.
void add_up_words(const void* from, std::size_t bytes, unsigned* sum);

}  // namespace warpbook
