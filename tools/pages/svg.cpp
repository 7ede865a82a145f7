#include "tools/pages/svg.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "tools/pages/escape.hpp"

namespace warpbook::pages {
namespace {

// Shapes take their colour from `color`, so one class serves lines, bars and letters.
constexpr const char* style_sheet = R"(<style>
svg { font: 24px "Helvetica Neue", Helvetica, Arial, "Liberation Sans", sans-serif; color: #1f2328 }
text, rect, circle { fill: currentColor }
line { stroke: currentColor; stroke-width: 4; stroke-linecap: round }
.middle { text-anchor: middle } .end { text-anchor: end } .bold { font-weight: bold }
.dashed { stroke-dasharray: 6 9; stroke-width: 3 } .pale { opacity: 0.45 }
.paper { color: #fff } .grid { color: #d1d9e0; stroke-width: 1.5 } .quiet { color: #59636e }
.c0 { color: #0969da } .c1 { color: #bc4c00 } .c2 { color: #1a7f37 }
.c3 { color: #8250df } .c4 { color: #bf3989 } .c5 { color: #7d6608 }
@media (prefers-color-scheme: dark) {
svg { color: #f0f6fc } .paper { color: #151b23 } .grid { color: #3d444d } .quiet { color: #a8b1bb }
.c0 { color: #58a6ff } .c1 { color: #ffa657 } .c2 { color: #56d364 }
.c3 { color: #bc8cff } .c4 { color: #ff9bce } .c5 { color: #e3d341 }
}
</style>
)";

// The largest size, up to `wanted`, at which a line fits across the chart.
int fitting_size(const std::string& words, int wanted) {
    const double fits =
        (Svg::width - 2 * Svg::margin) / (0.62 * static_cast<double>(words.size() + 1));
    return static_cast<int>(std::clamp<double>(fits, 12, wanted));
}

double power_of_ten_below(double value) {
    double power = 1;
    while (power * 10 <= value) power *= 10;
    while (power > value) power /= 10;
    return power;
}

}  // namespace

Svg::Svg(const Heading& heading, double height) {
    text_ = fmt::format(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {0:.0f} {1:.0f}\" "
        "width=\"{2:.0f}\" height=\"{3:.0f}\" role=\"img\">\n<title>{4}</title>\n{5}"
        "<rect class=\"paper\" width=\"{0:.0f}\" height=\"{1:.0f}\" rx=\"12\"/>\n",
        width, height, 0.75 * width, 0.75 * height, xml_text(heading.title), style_sheet);
    const auto add_line = [&](int y, const std::string& words, int size, const char* style) {
        text_ +=
            fmt::format("<text class=\"{}\" x=\"{:.0f}\" y=\"{}\" font-size=\"{}\">{}</text>\n",
                        style, margin, y, fitting_size(words, size), xml_text(words));
    };
    add_line(48, heading.title, 30, "bold");
    add_line(84, heading.subtitle, 24, "quiet");
}

void Svg::text(double x, double y, const std::string& words, const std::string& style) {
    text_ += fmt::format("<text class=\"{}\" x=\"{:.0f}\" y=\"{:.0f}\">{}</text>\n", style, x,
                         y + 8, xml_text(words));
}

void Svg::line(double x1, double y1, double x2, double y2, const std::string& style) {
    text_ += fmt::format(
        "<line class=\"{}\" x1=\"{:.1f}\" y1=\"{:.1f}\" x2=\"{:.1f}\" y2=\"{:.1f}\"/>\n", style, x1,
        y1, x2, y2);
}

void Svg::box(double x, double y, double across, double down, const std::string& style) {
    text_ += fmt::format(
        "<rect class=\"{}\" x=\"{:.1f}\" y=\"{:.1f}\" width=\"{:.1f}\" height=\"{:.1f}\"/>\n",
        style, x, y, across, down);
}

void Svg::dot(double x, double y, double radius, const std::string& style) {
    text_ += fmt::format("<circle class=\"{}\" cx=\"{:.1f}\" cy=\"{:.1f}\" r=\"{:.0f}\"/>\n", style,
                         x, y, radius);
}

Scale::Scale(const std::vector<double>& values) {
    constexpr double wide_range = 50;
    constexpr double tiny = 1e-30;
    double least = 1 / tiny;
    double most = tiny;
    for (const double value : values) {
        if (!(value > tiny && value < 1 / tiny)) continue;
        least = std::min(least, value);
        most = std::max(most, value);
    }
    logarithmic_ = most > wide_range * least;
    high_ = 1.04 * most;
    if (logarithmic_) {
        // Well below the least value, so that its bar can be seen.
        low_ = power_of_ten_below(least / 1.3);
        const double step = high_ > 1e5 * low_ ? 100 : 10;
        ticks_ = {low_};
        while (ticks_.back() * step <= high_) ticks_.push_back(ticks_.back() * step);
        return;
    }
    double step = power_of_ten_below(high_ / 5);
    step *= high_ > 25 * step ? 10 : high_ > 10 * step ? 5 : 2;
    for (int tick = 0; tick * step <= high_; ++tick) ticks_.push_back(tick * step);
}

double Scale::place(double value) const {
    const double share =
        logarithmic_ ? std::log(value / low_) / std::log(high_ / low_) : value / high_;
    return std::clamp(share, 0.0, 1.0);
}

}  // namespace warpbook::pages
