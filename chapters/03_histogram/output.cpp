#include "chapters/03_histogram/output.hpp"

#include <algorithm>
#include <numeric>

#include "common/io/csv.hpp"
#include "common/io/npy.hpp"

namespace histogram {

using namespace warpbook;

Chart chart_of(const std::vector<Count>& counts, const std::string& title) {
    const Series bars{.name = "pixels", .y = {counts.begin(), counts.end()}};
    Series curve{.name = "cumulative, 0 to 100%", .mark = Mark::line, .y = bars.y};
    std::partial_sum(curve.y.begin(), curve.y.end(), curve.y.begin());
    const double tallest = *std::max_element(bars.y.begin(), bars.y.end());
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

void save_counts(const std::vector<Count>& counts, const std::string& title,
                 const std::string& path, const std::string& extension) {
    if (extension == ".png") {
        Canvas canvas({1100, 620});
        draw_chart(canvas, canvas.bounds(), chart_of(counts, title));
        canvas.write_png(path);
    } else if (extension == ".npy") {
        const std::vector<std::uint64_t> values(counts.begin(), counts.end());
        write_npy(path, {values.size()}, values.data());
    } else {
        CsvWriter csv(path);
        csv.write_row({"value", "count"});
        for (int bin = 0; bin < bin_count; ++bin) {
            csv.write_row({std::to_string(bin), std::to_string(counts[bin])});
        }
        csv.commit();
    }
}

}  // namespace histogram
