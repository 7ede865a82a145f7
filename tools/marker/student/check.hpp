#pragma once

#include <cstdint>
#include <string>

#include "tools/marker/student/desk.hpp"

namespace warpbook::exercise {

struct Attempt {
    std::string file;
    std::string source;
    std::uint64_t seed = 0;
};

// Marks an attempt, prints the marks, and returns whether they are full. If the file is the
// student's copy, they are recorded.
bool mark_attempt(const Desk& desk, const Exercise& exercise, const Attempt& attempt);

}  // namespace warpbook::exercise
