#pragma once

#include "chapters/04_banks/probe/probe.hpp"
#include "chapters/04_banks/stride/access.hpp"

namespace banks::stride {

extern const probe::Plan plan;

// The lanes above the banks, and under those a row of words for each wavefront. `step` picks out
// one wavefront, counting from 1; 0 shows them all.
Canvas draw_access(const Access& access, int step);

// The window: a bank explorer, which starts at this access and returns to it on a reset.
std::unique_ptr<Demo> make_explorer(const Access& start);

Problem problem();

}  // namespace banks::stride
