#pragma once

#include <string>
#include <vector>

#include "tools/marker/runner/process.hpp"

namespace warpbook::exercise {

// Gives the job a clean environment, in addition to its own. Where confinement works, the job can
// also write only in its folder, and read only there, in the system's folders and in `readable`.
Job confine(Job job, const std::vector<std::string>& readable);

}  // namespace warpbook::exercise
