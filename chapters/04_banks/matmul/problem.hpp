#pragma once

#include "chapters/04_banks/matmul/job.hpp"
#include "common/ladder/problem.hpp"

namespace banks::matmul {

struct Factors {
    Extent size;  // of the product
    int depth = 0;
    std::vector<float> a;
    std::vector<float> b;
};

// Entries from -1 to 1. Throws InputError if a factor would be past the size limit.
Factors random_factors(Extent size, int depth, std::uint64_t seed);

// The product, summed in double on the CPU.
std::vector<float> reference(const Factors& factors);

std::unique_ptr<Trial> make_trial(Factors factors);

Problem problem();

}  // namespace banks::matmul
