#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "common/draw/canvas.hpp"

namespace warpbook {

enum class Mark { bars, line, points };

struct Series {
    std::string name = {};  // for the legend, which leaves out a series that has none
    Mark mark = Mark::bars;
    std::vector<double> x = {};         // empty means 0, 1, 2, ...
    std::vector<double> y = {};         // NaN leaves a gap
    std::optional<Colour> colour = {};  // by default, the next of palette::series
};

struct Tick {
    double value = 0;
    std::string label;
    Colour colour = palette::quiet;
};

// What is left unset is chosen to fit the data. The y axis then includes 0.
struct Axis {
    std::string title = {};
    std::optional<double> low = {};
    std::optional<double> high = {};
    std::vector<Tick> ticks = {};
};

// Later series are drawn over earlier ones.
struct Chart {
    std::string title = {};
    Axis x = {};
    Axis y = {};
    std::vector<Series> series = {};
    float text_size = 18;
    bool sideways = false;  // x runs down the side and y along the bottom, so bars lie flat
};

// Draws the chart, with its titles and legend, inside `area`.
void draw_chart(Surface& surface, Rect area, const Chart& chart);

// A line at the top of `area`, made smaller if it is too long. Returns the part of `area` below it.
Rect draw_title(Surface& surface, Rect area, std::string_view words, TextStyle style);

// Only the axes and marks. They fill the height of `area`, so the bottom axis's labels and title
// hang below it. Returns a function that tells where a pair of values lies, to draw more on top.
std::function<Point(double x, double y)> draw_plot(Surface& surface, Rect area, const Chart& chart);

// At most `most` + 1 multiples of 1, 2 or 5 times a power of ten, from `low` to `high`. Large ones
// are labelled as in 20k and 1.5M.
std::vector<Tick> round_ticks(double low, double high, int most);

}  // namespace warpbook
