#pragma once

#include <string>

#include "tools/marker/rubric.hpp"
#include "tools/marker/runner/trace.hpp"

namespace warpbook::exercise {

// How a trace at the measured size falls short of a goal, followed by the goal's advice; or "".
std::string shortfall(const Goal& goal, const Trace& trace, Extent size);

}  // namespace warpbook::exercise
