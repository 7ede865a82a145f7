#pragma once

#include "common/ladder/rung.hpp"

namespace warpbook {

struct Timing {
    double median_ms = 0;
    double spread = 0;  // the middle half of the runs spans this fraction of the median
    int runs = 0;
};

Timing timing_of(std::vector<double> samples);

// Times a run with device events, from a cold L2 cache, until there are a hundred samples or a
// tenth of a second has been spent (but at least three). The first run counts only if it is that
// long.
Timing time_on_device(const Run& run);

}  // namespace warpbook
