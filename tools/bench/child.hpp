#pragma once

#include <functional>
#include <string>
#include <vector>

#include "tools/shared/results.hpp"

// Each chapter is measured by its own program. After a fault in one kernel a process can run no
// other, so only a process apart keeps one case's crash from costing the rest.

namespace warpbook::bench {

// The cases and studies of a chapter, in the order of a run. Throws Failure if it does not answer.
std::vector<std::string> ask_for_cases(const std::string& chapter);

// Runs a chapter's program with these options, and calls `report` whenever it has more results.
// Returns how it ended, such as "exited with status 1". It is stopped if `patience` seconds pass
// with no new result.
std::string run_chapter_bench(const std::string& chapter, std::vector<std::string> options,
                              int patience, const std::function<void(const Results&)>& report);

}  // namespace warpbook::bench
