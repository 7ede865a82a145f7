#pragma once

#include "common/ladder/rung.hpp"

namespace warpbook {

struct Timing {
    double median_ms = 0;
    double spread = 0;  // the middle half of the runs spans this fraction of the median
    int runs = 0;
};

Timing timing_of(std::vector<double> samples);

// Times a run with device events, from a cold L2 cache, until there are a hundred samples or the
// budget has been spent (but at least three). The first run counts only if it takes over 0.1 s.
Timing time_on_device(const Run& run, double budget_ms = 100);

}  // namespace warpbook
