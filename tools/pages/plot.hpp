#pragma once

#include <string>
#include <vector>

// Charts as SVG text. The same figures give the same bytes everywhere. Each chart has its own
// background, light or dark as the reader prefers, and lettering large enough for a slide.
namespace warpbook::pages {

struct Heading {
    std::string title;
    std::string subtitle;
};

struct Bar {
    enum class Role { rung, rival, ceiling };

    std::string label;
    double value = 0;  // above zero
    Role role = Role::rung;
    std::string note = {};  // stands to the right of the value
};

std::string plot_bars(const Heading& heading, const std::vector<Bar>& bars, const std::string& unit,
                      const std::string& note_heading);

// One value for each label of the x axis. A value that is not above zero leaves a gap.
struct Series {
    std::string name;
    std::vector<double> line = {};
    std::vector<double> points = {};
    bool dashed = false;
};

struct Lines {
    std::vector<std::string> labels;
    std::string x_title;
    std::vector<Series> series = {};
};

// All the series on one pair of axes.
std::string plot_lines(const Heading& heading, const Lines& lines);

// A panel a series, for those that would hide each other: `line` as bars, under `points`.
std::string plot_panels(const Heading& heading, const Lines& lines);

}  // namespace warpbook::pages
