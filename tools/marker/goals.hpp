#pragma once

#include <string>

#include "tools/marker/rubric.hpp"
#include "tools/marker/runner/trace.hpp"

namespace warpbook::exercise {

// The trace of one call, and the size of its input.
struct Measurement {
    Trace trace = {};
    Extent size = {};
    double blocks_at_a_quarter = 0;  // of the size; needed only with a small grid
};

// Whether the call's main launch has too few blocks to fill a card.
bool has_small_grid(const Trace& trace);

// How an answer falls short of a goal, followed by the goal's advice; or "".
std::string shortfall(const Goal& goal, const Measurement& measured, const Measurement& large = {});

}  // namespace warpbook::exercise
