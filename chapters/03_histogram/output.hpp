#pragma once

#include <string>
#include <vector>

#include "chapters/03_histogram/job.hpp"
#include "common/draw/chart.hpp"

namespace histogram {

// A bar for each bin, and their running sum, scaled so that it ends level with the tallest bar.
warpbook::Chart chart_of(const std::vector<Count>& counts, const std::string& title);

// By the extension: .png the chart, .csv value and count, .npy 256 uint64 counts.
void save_counts(const std::vector<Count>& counts, const std::string& title,
                 const std::string& path, const std::string& extension);

}  // namespace histogram
