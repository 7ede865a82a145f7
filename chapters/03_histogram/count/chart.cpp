#include <algorithm>
#include <numeric>

#include "chapters/03_histogram/count/problem.hpp"

namespace histogram::count {

Chart chart_of(const std::vector<Count>& counts, const std::string& title) {
    const Series bars{.name = "pixels", .y = {counts.begin(), counts.end()}};
    Series curve{.name = "cumulative, 0 to 100%", .mark = Mark::line, .y = bars.y};
    std::partial_sum(curve.y.begin(), curve.y.end(), curve.y.begin());
    const double tallest = *std::ranges::max_element(bars.y);
    const double scale = tallest / std::max(curve.y.back(), 1.0);
    for (double& height : curve.y) {
        height *= scale;
    }
    Axis values{.title = "value", .low = -2, .high = bin_count + 1};
    for (const int value : {0, 64, 128, 192, 255}) {
        values.ticks.push_back({static_cast<double>(value), std::to_string(value)});
    }
    return {.title = title, .x = values, .series = {bars, curve}};
}

}  // namespace histogram::count
