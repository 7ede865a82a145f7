#include "common/draw/chart.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "common/base/ticks.hpp"

namespace warpbook {
namespace {

// The values that an axis holds, and the pixels at which they lie.
struct Scale {
    double low = HUGE_VAL;
    double high = -HUGE_VAL;
    float start = 0;
    float length = 0;  // negative if it runs upwards

    [[nodiscard]] bool holds(double value) const { return value >= low && value <= high; }
    [[nodiscard]] float at(double value) const {
        return start + length * std::clamp((value - low) / (high - low), 0.0, 1.0);
    }

    void include(double value) {
        if (std::isfinite(value)) {
            low = std::min(low, value);
            high = std::max(high, value);
        }
    }

    // The axis has the last word, and even no data at all needs some room.
    void settle(const Axis& axis) {
        low = axis.low.value_or(std::isfinite(low) ? low : 0);
        high = axis.high.value_or(high);
        high = high > low ? high : low + std::max(1.0, std::abs(low));
    }
};

struct Plot {
    Scale x = {};
    Scale y = {};
    bool sideways = false;

    [[nodiscard]] Point place(double at_x, double at_y) const {
        return sideways ? Point{y.at(at_y), x.at(at_x)} : Point{x.at(at_x), y.at(at_y)};
    }
    // From a rectangle whose width runs along the x axis, to the one on the surface.
    [[nodiscard]] Rect turned(Rect box) const {
        return sideways ? Rect{box.y, box.x, box.height, box.width} : box;
    }
};

double x_of(const Series& series, std::size_t i) {
    return i < series.x.size() ? series.x[i] : static_cast<double>(i);
}

// The least distance between neighbours, which is the room that a bar has.
double spacing_of(const Series& series) {
    double least = HUGE_VAL;
    for (std::size_t i = 1; i < series.y.size(); ++i) {
        const double gap = std::abs(x_of(series, i) - x_of(series, i - 1));
        least = gap > 0 ? std::min(least, gap) : least;
    }
    return std::isfinite(least) ? least : 1;
}

Colour colour_of(const Chart& chart, const Series& series) {
    return series.colour.value_or(palette::series(&series - chart.series.data()));
}

Plot fit_to_data(const Chart& chart) {
    Plot plot{.sideways = chart.sideways};
    plot.y.include(0);
    for (const Series& series : chart.series) {
        const double margin = series.mark == Mark::line ? 0 : spacing_of(series) / 2;
        for (std::size_t i = 0; i < series.y.size(); ++i) {
            plot.x.include(x_of(series, i) - margin);
            plot.x.include(x_of(series, i) + margin);
            plot.y.include(series.y[i] * 1.05);
        }
    }
    plot.x.settle(chart.x);
    plot.y.settle(chart.y);
    return plot;
}

void draw_series(Surface& surface, const Plot& plot, const Series& series, Colour colour,
                 float em) {
    // Bars stand apart if they are wide. Thin ones meet at whole pixels, or seams would show.
    const double spacing = spacing_of(series);
    const float room = spacing / (plot.x.high - plot.x.low) * plot.x.length;
    const double half_bar = spacing * (room >= 8 ? 0.4 : 0.5);
    const float radius = std::min(0.28f * em, std::max(room / 4, 1.5f));
    Point previous;
    bool joined = false;
    for (std::size_t i = 0; i < series.y.size(); ++i) {
        const double x = x_of(series, i);
        const double y = series.y[i];
        if (!std::isfinite(y) || !plot.x.holds(x)) {
            joined = false;
            continue;
        }
        const Point here = plot.place(x, y);
        if (series.mark == Mark::bars) {
            const float left = std::round(plot.x.at(x - half_bar));
            const float width = std::max(std::round(plot.x.at(x + half_bar)) - left, 1.0f);
            const auto [top, bottom] = std::minmax({plot.y.at(0), plot.y.at(y)});
            surface.fill(plot.turned({left, top, width, bottom - top}), colour);
        } else if (series.mark == Mark::line) {
            surface.line(joined ? previous : here, here, colour, em / 7);
        } else {
            surface.disc(here, radius + 1.5f, palette::panel);
            surface.disc(here, radius, colour);
        }
        previous = here;
        joined = true;
    }
}

// The side axis's title and the legend share a line at the top of `area`, and the legend goes on to
// more lines if it must. Returns their height.
float draw_legend(Surface& surface, Rect area, const std::string& title, const Chart& chart) {
    const float em = chart.text_size;
    const auto room_for = [&](const Series& series) {
        return series.name.empty() ? 0 : surface.width_of(series.name, {em}) + 2.4f * em;
    };
    float width = 0;
    for (const Series& series : chart.series) {
        width += room_for(series);
    }
    Point pen{area.x, area.y + em / 2};
    pen.x = std::max(pen.x + surface.text(pen, title, {em, palette::quiet}), area.right() - width);
    for (const Series& series : chart.series) {
        if (series.name.empty()) continue;
        if (pen.x + room_for(series) > area.right() + 1) {
            pen = {area.x, pen.y + 1.3f * em};
        }
        const Colour colour = colour_of(chart, series);
        const Point key{pen.x + 1.5f * em, pen.y};
        if (series.mark == Mark::bars) {
            surface.fill({key.x - 0.35f * em, key.y - 0.35f * em, 0.7f * em, 0.7f * em}, colour);
        } else if (series.mark == Mark::line) {
            surface.line({key.x - em / 2, key.y}, {key.x + em / 2, key.y}, colour, em / 7);
        } else {
            surface.disc(key, 0.28f * em, colour);
        }
        surface.text({pen.x + 2.4f * em, pen.y}, series.name, {em});
        pen.x += room_for(series);
    }
    return title.empty() && width == 0 ? 0 : pen.y + 0.8f * em - area.y;
}

std::vector<Tick> ticks_of(const Axis& axis, const Scale& scale, int most) {
    std::vector<Tick> ticks =
        axis.ticks.empty() ? round_ticks(scale.low, scale.high, most) : axis.ticks;
    std::erase_if(ticks, [&](const Tick& tick) { return !scale.holds(tick.value); });
    return ticks;
}

float widest_label(const Surface& surface, const std::vector<Tick>& ticks, float em) {
    float widest = 0;
    for (const Tick& tick : ticks) {
        widest = std::max(widest, surface.width_of(tick.label, {em}));
    }
    return widest;
}

}  // namespace

std::vector<Tick> round_ticks(double low, double high, int most) {
    if (!std::isnormal(high - low) || high < low) return {};
    const double largest = std::max(std::abs(low), std::abs(high));
    const int thousands = largest < 1e4 ? 0 : std::min(std::log10(largest) / 3, 4.0);
    constexpr const char* suffixes[] = {"", "k", "M", "G", "T"};
    std::vector<Tick> ticks;
    for (const double tick : tick_values(low, high, std::max(most, 1))) {
        const double value = std::clamp(tick, low, high);
        ticks.push_back({value, value == 0 ? "0"
                                           : fmt::format("{:g}{}", value / std::pow(1e3, thousands),
                                                         suffixes[thousands])});
    }
    return ticks;
}

Rect draw_title(Surface& surface, Rect area, std::string_view words, TextStyle style) {
    const float height = 1.3f * style.size;
    const float fits = area.width / std::max(surface.width_of(words, style), 1.0f);
    style.size *= std::clamp(fits, 0.4f, 1.0f);
    surface.text({area.x, area.y + 0.4f * height}, words, style);
    return {area.x, area.y + height, area.width, area.height - height};
}

std::function<Point(double, double)> draw_plot(Surface& surface, Rect area, const Chart& chart) {
    const float em = chart.text_size;
    Plot plot = fit_to_data(chart);
    Scale& side = chart.sideways ? plot.x : plot.y;
    Scale& foot = chart.sideways ? plot.y : plot.x;
    const Axis& foot_axis = chart.sideways ? chart.y : chart.x;
    const std::vector<Tick> side_ticks =
        ticks_of(chart.sideways ? chart.x : chart.y, side, area.height / (1.8f * em));
    side.start = chart.sideways ? area.y : area.bottom();
    side.length = chart.sideways ? area.height : -area.height;
    foot.start =
        area.x + std::min(widest_label(surface, side_ticks, em) + em / 2, 0.6f * area.width);
    foot.length = area.right() - foot.start;
    const std::vector<Tick> foot_ticks = ticks_of(foot_axis, foot, foot.length / (4 * em));

    const float hair = std::max(std::round(em / 16), 1.0f);
    const auto rule = [&](double y, Colour colour) {
        surface.fill(plot.turned({plot.x.start, std::round(plot.y.at(y)), plot.x.length, hair}),
                     colour);
    };
    for (const Tick& tick : chart.sideways ? foot_ticks : side_ticks) {
        rule(tick.value, palette::grid);
    }
    rule(plot.y.low, palette::quiet);
    for (const Tick& tick : side_ticks) {
        surface.text({foot.start - em / 2, std::round(side.at(tick.value))}, tick.label,
                     {em, tick.colour, Align::right});
    }
    // Labels that would touch are thinned out evenly, and a long one stops at the right edge.
    const float needed = foot_ticks.size() * (widest_label(surface, foot_ticks, em) + em / 3);
    for (std::size_t i = 0; i < foot_ticks.size();
         i += 1 + static_cast<int>(needed / foot.length)) {
        const Tick& tick = foot_ticks[i];
        const float x = std::round(foot.at(tick.value));
        surface.fill({x, area.bottom(), hair, em / 4},
                     chart.sideways ? palette::grid : palette::quiet);
        const float limit = area.right() + em - surface.width_of(tick.label, {em}) / 2;
        surface.text({std::min(x, limit), area.bottom() + 0.9f * em}, tick.label,
                     {em, tick.colour, Align::centre});
    }
    surface.text({foot.start + foot.length / 2, area.bottom() + 2.1f * em}, foot_axis.title,
                 {em, palette::quiet, Align::centre});
    for (const Series& series : chart.series) {
        draw_series(surface, plot, series, colour_of(chart, series), em);
    }
    return [plot](double x, double y) { return plot.place(x, y); };
}

void draw_chart(Surface& surface, Rect area, const Chart& chart) {
    const float em = chart.text_size;
    area = {area.x + 0.8f * em, area.y + 0.6f * em, area.width - 2 * em, area.height - 0.6f * em};
    if (!chart.title.empty()) {
        area = draw_title(surface, area, chart.title,
                          {1.15f * em, palette::text, Align::left, Face::bold});
    }
    const std::string& side_title = (chart.sideways ? chart.x : chart.y).title;
    const std::string& foot_title = (chart.sideways ? chart.y : chart.x).title;
    const float top = area.y + draw_legend(surface, area, side_title, chart) + 0.4f * em;
    const float bottom = std::round(area.bottom() - (foot_title.empty() ? 1.8f : 3.0f) * em);
    if (area.width > 0 && bottom > top) {
        draw_plot(surface, {area.x, top, area.width, bottom - top}, chart);
    }
}

}  // namespace warpbook
