#include "tools/pages/plot.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "common/base/table.hpp"
#include "tools/pages/svg.hpp"

namespace warpbook::pages {
namespace {

constexpr double right_edge = Svg::width - Svg::margin;

double width_of(const std::string& words) {
    return Svg::letter * static_cast<double>(std::min<std::size_t>(words.size(), 26));
}

std::string colour(std::size_t series) {
    return fmt::format("c{}", series % Svg::colours);
}

Heading with_scale(Heading heading, const Scale& scale) {
    if (scale.logarithmic()) heading.subtitle += "; log scale";
    return heading;
}

// The labels stand at equal distances, and as many of them are written as fit.
struct XAxis {
    const Lines& lines;
    double left;
    double right;

    [[nodiscard]] double pitch() const {
        return (right - left) / static_cast<double>(lines.labels.size());
    }
    [[nodiscard]] double at(std::size_t index) const {
        return left + (static_cast<double>(index) + 0.5) * pitch();
    }

    void draw(Svg& svg, double bottom) const {
        double widest = 0;
        for (const std::string& label : lines.labels) widest = std::max(widest, width_of(label));
        const auto every = static_cast<std::size_t>(std::ceil((widest + 12) / pitch()));
        for (std::size_t i = 0; i < lines.labels.size(); i += every) {
            svg.text(at(i), bottom + 24, lines.labels[i], "middle");
        }
        svg.text((left + right) / 2, bottom + 60, lines.x_title, "middle quiet");
    }
};

}  // namespace

std::string plot_bars(const Heading& heading, const std::vector<Bar>& bars, const std::string& unit,
                      const std::string& note_heading) {
    std::vector<double> values;
    double left = 0;
    for (const Bar& bar : bars) {
        values.push_back(bar.value);
        left = std::max(left, Svg::margin + width_of(bar.label) + 12);
    }
    const Scale scale(values);
    const double pitch = bars.size() > 10 ? 32 : 44;
    const double top = Svg::top + 40;
    const double bottom = top + pitch * static_cast<double>(bars.size());
    const double value_end = right_edge - std::max(150.0, width_of(note_heading) + 16);
    const auto x_of = [&](double value) {
        return left + scale.place(value) * (value_end - 100 - left);
    };

    Svg svg(with_scale(heading, scale), bottom + 54);
    svg.text(value_end, top - 20, unit, "end quiet");
    svg.text(right_edge, top - 20, note_heading, "end quiet");
    for (const double tick : scale.ticks()) {
        svg.line(x_of(tick), top, x_of(tick), bottom, "grid");
        svg.text(x_of(tick), bottom + 22, fmt::format("{:g}", tick), "middle quiet");
    }
    double y = top + pitch / 2;
    for (const Bar& bar : bars) {
        const bool is_rung = bar.role == Bar::Role::rung;
        const std::string paint = is_rung ? "c0" : bar.role == Bar::Role::rival ? "c1" : "quiet";
        svg.text(left - 12, y, bar.label, is_rung ? "end" : "end " + paint);
        svg.box(left, y - 0.36 * pitch, x_of(bar.value) - left, 0.72 * pitch, paint);
        if (!is_rung) svg.line(x_of(bar.value), top, x_of(bar.value), bottom, "dashed " + paint);
        svg.text(value_end, y, format_figure(bar.value), "end");
        svg.text(right_edge, y, bar.note, "end bold");
        y += pitch;
    }
    return svg.finish();
}

std::string plot_lines(const Heading& heading, const Lines& lines) {
    std::vector<double> values;
    double legend = 0;
    for (const Series& series : lines.series) {
        values.insert(values.end(), series.line.begin(), series.line.end());
        legend = std::max(legend, 0.9 * width_of(series.name) + 70);
    }
    const Scale scale(values);
    const XAxis axis{lines, 110, right_edge - legend};
    const double top = Svg::top + 16;
    const double bottom = top + std::max(380.0, 36 * static_cast<double>(lines.series.size()));
    const auto y_of = [&](double value) { return bottom - scale.place(value) * (bottom - top); };

    Svg svg(with_scale(heading, scale), bottom + 90);
    for (const double tick : scale.ticks()) {
        svg.line(axis.left, y_of(tick), axis.right, y_of(tick), "grid");
        svg.text(axis.left - 12, y_of(tick), fmt::format("{:g}", tick), "end quiet");
    }
    axis.draw(svg, bottom);
    for (std::size_t index = 0; index < lines.series.size(); ++index) {
        const Series& series = lines.series[index];
        const std::string stroke = colour(index) + (series.dashed ? " dashed" : "");
        for (std::size_t i = 0; i < series.line.size(); ++i) {
            if (!(series.line[i] > 0)) continue;
            svg.dot(axis.at(i), y_of(series.line[i]), std::min(7.0, axis.pitch() / 4),
                    colour(index));
            if (i > 0 && series.line[i - 1] > 0) {
                svg.line(axis.at(i - 1), y_of(series.line[i - 1]), axis.at(i), y_of(series.line[i]),
                         stroke);
            }
        }
        const double y = top + 16 + 36 * static_cast<double>(index);
        svg.line(axis.right + 16, y, axis.right + 48, y, stroke);
        svg.text(axis.right + 60, y, series.name, colour(index));
    }
    return svg.finish();
}

std::string plot_panels(const Heading& heading, const Lines& lines) {
    double most = 1;
    double names = 0;
    for (const Series& series : lines.series) {
        for (const double value : series.line) most = std::max(most, value);
        names = std::max(names, width_of(series.name));
    }
    const auto count = static_cast<double>(lines.series.size());
    const double pitch = std::max(104.0, 380 / count);
    const XAxis axis{lines, Svg::margin + names + 50, right_edge};

    Svg svg(heading, Svg::top + count * pitch + 90);
    double bottom = Svg::top;
    for (const Series& series : lines.series) {
        bottom += pitch;
        const double height = pitch - 28;
        const auto y_of = [&](double value) {
            return bottom - std::min(value / most, 1.25) * height;
        };
        svg.text(Svg::margin, bottom - height / 2, series.name, "bold");
        for (const double tick : {0.0, most}) {
            svg.line(axis.left, y_of(tick), axis.right, y_of(tick), "grid");
            svg.text(axis.left - 10, y_of(tick), fmt::format("{:g}", tick), "end quiet");
        }
        for (std::size_t i = 0; i < series.line.size(); ++i) {
            if (!(series.line[i] > 0)) continue;
            svg.box(axis.at(i) - 0.4 * axis.pitch(), y_of(series.line[i]), 0.8 * axis.pitch(),
                    bottom - y_of(series.line[i]), "c0 pale");
        }
        for (std::size_t i = 0; i < series.points.size(); ++i) {
            if (series.points[i] > 0) svg.dot(axis.at(i), y_of(series.points[i]), 6, "c1");
        }
    }
    axis.draw(svg, bottom);
    return svg.finish();
}

}  // namespace warpbook::pages
