#pragma once

#include <string>
#include <vector>

#include "tools/marker/runner/limits.hpp"

namespace warpbook::exercise {

// Gives the command a clean environment, in addition to its own. Where confinement works, the
// command can also write only in its folder, and read only there, in the system's folders and in
// `readable`.
Command confine(Command command, const std::vector<std::string>& readable);

}  // namespace warpbook::exercise
