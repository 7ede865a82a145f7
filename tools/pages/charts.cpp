// The regions that link a chart, and the figures that go into each.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "common/base/error.hpp"
#include "common/base/text.hpp"
#include "common/draw/chart.hpp"
#include "tools/pages/kinds.hpp"
#include "tools/pages/svg.hpp"
#include "tools/shared/bench_report.hpp"

namespace warpbook::pages {
namespace {

constexpr float em = 24;  // large enough for a slide, and also the margin
constexpr float right_edge = Svg::width - em;
constexpr float heading_height = 104;

// If the values span more than a factor of 50, replaces them by their logarithms, labels the y axis
// with powers of ten, and returns a remark that says so.
std::string fit_wide_range(Chart& chart) {
    double least = HUGE_VAL;
    double most = 0;
    for (const Series& series : chart.series) {
        for (const double value : series.y) {
            least = std::fmin(least, value);
            most = std::fmax(most, value);
        }
    }
    if (!(most > 50 * least && std::isfinite(most / least))) return "";
    const double first = std::floor(std::log10(least / 1.3));  // so that the least bar can be seen
    const int powers = std::log10(most) - first;
    for (int power = 0; power <= powers + 1; power += 1 + powers / 5) {
        chart.y.ticks.push_back({1.0 * power, fmt::format("{:g}", std::pow(10, first + power))});
    }
    for (Series& series : chart.series) {
        for (double& value : series.y) value = std::log10(value) - first;
    }
    return "; log scale";
}

// An axis on which the labels stand at equal distances, at 0, 1, 2 and so on.
Axis axis_of(const std::vector<std::string>& labels, const std::string& title) {
    Axis axis{.title = title, .low = -0.5, .high = labels.size() - 0.5};
    for (const std::string& label : labels) {
        axis.ticks.push_back({static_cast<double>(axis.ticks.size()), label, palette::text});
    }
    return axis;
}

// A new picture with its heading, and `height` left below that for the chart.
Svg headed(const Region& region, const Recording& recording, const std::string& title,
           const std::string& remark, float height) {
    Svg svg(region.option("title", title), heading_height + height);
    const Rect rest = draw_title(svg, {em, em, right_edge - em, heading_height}, svg.title(),
                                 {.size = 30, .face = Face::bold});
    draw_title(svg, rest, recording.results().device + "; " + remark, {em, palette::quiet});
    return svg;
}

// A bar for each row, with its figures in two columns on the right.
Svg ladder_chart(const Region& region, Recording& recording) {
    region.expect(2, 2, {"rows", "title"}, "chart ladder CASE [rows=RUNG,...] [title=TEXT]");
    const CaseResult result = with_rungs(recording.ladder(region.words[1]), region.list("rows"));
    const ResultRow* baseline = result.baseline();
    if (baseline == nullptr) throw NotRecorded(result.name + " has no times");
    const auto speed_of = [&](const ResultRow& row) {
        return result.work > 0 ? result.throughput(row) : 1000 / row.median_ms;
    };
    std::vector<ResultRow> rows = result.rows;
    std::erase_if(rows, [](const ResultRow& row) { return !row.timed(); });
    Chart chart{.text_size = em, .sideways = true};
    for (const ResultRow& row : rows) {
        const double place = chart.series.size();
        const Colour colour = row.kind == Kind::ceiling
                                  ? palette::quiet
                                  : palette::series(row.kind == Kind::rival ? 1 : 0);
        chart.x.ticks.push_back(
            {place, ladder_label(row), row.kind == Kind::rung ? palette::text : colour});
        chart.series.push_back({.x = {place}, .y = {speed_of(row)}, .colour = colour});
    }

    const float top = heading_height + 40;
    const float height = rows.size() * (rows.size() > 10 ? 32 : 44);
    const char* remark =
        result.scaled.empty() ? "longer is faster" : "scaled down; longer is faster";
    Svg svg =
        headed(region, recording, result.description.empty() ? result.name : result.description,
               remark + fit_wide_range(chart), height + 94);
    const TextStyle column{em, palette::quiet, Align::right};
    const float versus = svg.text({right_edge, top - 20}, "vs " + baseline->variant, column);
    const float values_end = right_edge - std::max(150.0f, versus + 16);
    svg.text({values_end, top - 20}, result.work > 0 ? result.unit : "runs/s", column);
    const auto place = draw_plot(svg, {em, top, values_end - 100 - em, height}, chart);
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const Point end = place(i, chart.series[i].y[0]);
        if (rows[i].kind != Kind::rung) {
            svg.line({end.x, top}, {end.x, top + height}, chart.x.ticks[i].colour.faded(0.5f), 3);
        }
        svg.text({values_end, end.y}, format_figure(speed_of(rows[i])),
                 {em, palette::text, Align::right});
        svg.text({right_edge, end.y}, format_figure(baseline->median_ms / rows[i].median_ms) + 'x',
                 {em, palette::text, Align::right, Face::bold});
    }
    return svg;
}

// Adds a line with a dot at each value.
void add_line(Chart& chart, const std::string& name, const std::vector<double>& values,
              bool dashed = false) {
    const Colour colour = palette::series(chart.series.size() / 2 % Svg::colours);
    chart.series.push_back({name, Mark::line, {}, values, colour.faded(dashed ? 0.5f : 1)});
    chart.series.push_back({"", Mark::points, {}, values, colour});
}

Svg draw_lines(const Region& region, const Recording& recording, const std::string& title,
               const std::string& remark, Chart chart) {
    const float height = std::max<float>(486, 18 * chart.series.size());  // for a long legend too
    Svg svg = headed(region, recording, title, remark + fit_wide_range(chart), height);
    draw_chart(svg, {0, heading_height - em / 2, Svg::width, height}, chart);
    return svg;
}

// A panel for each pair of series, predicted and measured, which would otherwise hide each other.
void draw_panels(Svg& svg, Chart chart, float pitch) {
    const std::vector<Series> all = chart.series;
    const TextStyle name{.size = em, .face = Face::bold};
    float left = 0;
    double most = 1;
    for (const Series& series : all) {
        left = std::max(left, 2 * em + svg.width_of(series.name, name));
        for (const double value : series.y) most = std::fmax(most, std::round(value));
    }
    chart.y = {.high = 1.05 * most, .ticks = {{0, "0"}, {most, fmt::format("{:g}", most)}}};

    // Only the last panel labels the x axis. The others get one tick, which lies outside it.
    const Axis labelled = chart.x;
    const Axis bare{.low = labelled.low, .high = labelled.high, .ticks = {{-1, ""}}};
    for (std::size_t i = 0; i < all.size(); i += 2) {
        const Rect area{left, heading_height + i * pitch / 2 + em, right_edge - left, pitch - em};
        chart.x = i + 2 == all.size() ? labelled : bare;
        chart.series = {all[i], all[i + 1]};
        svg.text({em, area.centre().y}, all[i].name, name);
        draw_plot(svg, area, chart);
    }
}

// "spheres-20" and "spheres-100" become 20 and 100, along an axis called spheres.
Axis axis_of_cases(std::vector<std::string> names) {
    std::string stem = names.front();
    const auto has_stem = [&](const std::string& name) {
        return name.size() > stem.size() && name.starts_with(stem);
    };
    while (!stem.empty() && !(stem.back() == '-' && std::ranges::all_of(names, has_stem))) {
        stem.pop_back();
    }
    for (std::string& name : names) name.erase(0, stem.size());
    return axis_of(names, stem.substr(0, stem.size() - 1));
}

Svg sweep_chart(const Region& region, Recording& recording) {
    region.expect(3, SIZE_MAX, {"title", "x", "labels"},
                  "chart sweep VARIANT,... CASE... [x=TEXT] [labels=TEXT,...] [title=TEXT]");
    const std::vector<std::string> names(region.words.begin() + 2, region.words.end());
    Chart chart{.x = axis_of_cases(names), .text_size = em};
    chart.x.title = region.option("x", chart.x.title);
    if (region.options.contains("labels")) chart.x = axis_of(region.list("labels"), chart.x.title);
    if (chart.x.ticks.size() != names.size()) throw InputError("give one label for each case");
    std::string title;
    bool any_timed = false;
    for (const std::string& variant : split_list(region.words[1])) {
        std::vector<double> times;
        const ResultRow* timed = nullptr;
        for (const std::string& name : names) {
            const ResultRow* row = recording.timed_or_gap(name, variant);
            times.push_back(row != nullptr ? row->median_ms : NAN);
            if (row != nullptr) timed = row;
        }
        any_timed = any_timed || timed != nullptr;
        const bool dashed = timed != nullptr && timed->kind != Kind::rung;
        add_line(chart, dashed ? ladder_label(*timed) : variant, times, dashed);
        title += (title.empty() ? "Time of " : ", ") + variant;
    }
    if (!any_timed) throw NotRecorded("no case of this sweep has a time");
    return draw_lines(region, recording, title, "ms, lower is faster", chart);
}

// A series for each column of numbers, against the first column. Columns called "NAME predicted"
// and "NAME measured" make one series, with a panel of its own.
Svg table_chart(const Region& region, Recording& recording) {
    region.expect(2, 2, {"columns", "title", "x", "y"},
                  "chart table NAME [columns=HEADING,...] [x=TEXT] [y=TEXT] [title=TEXT]");
    const RecordedTable& table = recording.table(region.words[1]);
    if (table.rows.empty() || table.columns.empty()) throw NotRecorded(table.name + " is empty");
    const auto numbers_of = [&](const std::string& heading) {
        const std::size_t column = find_column(table, heading);
        return mapped(table.rows, [&](const auto& row) {
            const double number = row.at(column).number.value_or(0);
            return number > 0 ? number : NAN;
        });
    };
    const auto labels = mapped(table.rows, [](const auto& row) { return row.at(0).shown(); });
    Chart chart{.x = axis_of(labels, region.option("x", table.columns[0])), .text_size = em};

    std::vector<std::string> headings = region.list("columns");
    if (headings.empty()) headings.assign(table.columns.begin() + 1, table.columns.end());
    constexpr std::string_view predicted = " predicted";
    const bool panels = std::ranges::any_of(
        headings, [&](const std::string& name) { return name.ends_with(predicted); });
    for (const std::string& name : headings) {
        const std::vector<double> numbers = numbers_of(name);
        if (name.ends_with(predicted)) {
            const std::string stem = name.substr(0, name.size() - predicted.size());
            chart.series.push_back({stem, Mark::bars, {}, numbers, palette::series(0).faded(0.5f)});
            chart.series.push_back(
                {"", Mark::points, {}, numbers_of(stem + " measured"), palette::series(1)});
        } else if (!panels &&
                   std::ranges::any_of(numbers, [](double number) { return number > 0; })) {
            add_line(chart, table.columns[find_column(table, name)], numbers);
        }
    }
    const std::string& title = table.description.empty() ? table.name : table.description;
    if (!panels) return draw_lines(region, recording, title, region.option("y", table.name), chart);
    const float count = chart.series.size() / 2.0f;
    const float pitch = std::max(104.0f, 380 / count);
    Svg svg = headed(region, recording, title,
                     region.option("y", "bars are predicted, dots measured"), count * pitch + 90);
    draw_panels(svg, chart, pitch);
    return svg;
}

// Readable, and different for regions that differ, so that two pages can share a chart.
std::string file_name(const Region& region) {
    std::string name = region.words[0] + '-' + region.words[1].substr(0, 60);
    const std::string_view plain = "abcdefghijklmnopqrstuvwxyz0123456789.-";
    const bool says_all = region.words.size() == 2 && region.options.empty() && name.size() < 60 &&
                          name.find_first_not_of(plain) == std::string::npos;
    if (says_all) return name + ".svg";

    std::string all;
    for (const std::string& word : region.words) all += word + '\n';
    for (const auto& [key, value] : region.options) all += fmt::format("{}={}\n", key, value);
    std::uint32_t hash = 2166136261;  // FNV-1a, because std::hash differs between libraries
    for (const unsigned char letter : all) hash = (hash ^ letter) * 16777619;
    std::ranges::replace_if(
        name, [&](char letter) { return plain.find(letter) == std::string_view::npos; }, '-');
    return fmt::format("{}-{:08x}.svg", name, hash);
}

}  // namespace

std::string render_chart(const Region& region, Context& context) {
    const std::string form = region.words.empty() ? "" : region.words[0];
    const auto draw = form == "ladder"  ? ladder_chart
                      : form == "sweep" ? sweep_chart
                      : form == "table" ? table_chart
                                        : nullptr;
    if (draw == nullptr) throw InputError("'chart' must be followed by ladder, sweep or table");
    const Svg chart = draw(region, context.recording);
    const std::string path = fmt::format("{}/{}", charts_folder, file_name(region));
    context.charts[path] = chart.finish();

    std::string to_root;
    for (const char letter : context.page) to_root += letter == '/' ? "../" : "";
    return fmt::format("![Chart: {}]({}{})\n", markdown_text(chart.title()), to_root, path);
}

}  // namespace warpbook::pages
