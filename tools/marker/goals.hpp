#pragma once

#include <string>

#include "tools/marker/rubric.hpp"
#include "tools/marker/runner/trace.hpp"

namespace warpbook::exercise {

// The trace of one call, and the size of its input.
struct Measurement {
    Trace trace = {};
    Extent size = {};
};

// How an answer falls short of a goal, followed by the goal's advice; or "".
std::string shortfall(const Goal& goal, const Measurement& measured, const Measurement& large = {});

}  // namespace warpbook::exercise
