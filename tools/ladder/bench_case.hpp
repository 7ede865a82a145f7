#pragma once

#include <string>

#include "common/ladder/chapter.hpp"
#include "common/ladder/checker.hpp"
#include "common/ladder/study.hpp"
#include "common/ladder/timing.hpp"
#include "tools/shared/results.hpp"

namespace warpbook {

// Verifies, then times, every rung and rival of a case and its ceiling. If `only` names a rung,
// the other rungs are left out, except for one that serves as the baseline.
//
// A case that does not fit in the card's free memory, or the host's, is scaled down until it does,
// and the result says so. `quick` scales every case down, and on the simulator only verifies.
CaseResult bench_case(const Case& bench, const std::string& only = "", bool quick = false);

// The study "CHAPTER-growth": the default rung's time and device memory on each input, as usual and
// at ten times that.
Study growth_study(const Chapter& chapter, std::uint64_t seed);

// The study "CHAPTER-sweep": how much slower than the fastest rung the default is, on inputs that
// are drawn at random.
Study sweep_study(const Chapter& chapter, std::uint64_t seed);

}  // namespace warpbook
