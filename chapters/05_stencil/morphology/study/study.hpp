#pragma once

#include "common/ladder/problem.hpp"

namespace stencil::morphology {

// Repeats the thesis's experiments, prints them, and writes them to request.output if that is set.
void run_study(const warpbook::Request& request);

// The same experiments for the results file, as tables whose names begin with "study-".
std::vector<warpbook::Study> recorded_study(std::uint64_t seed);

}  // namespace stencil::morphology
