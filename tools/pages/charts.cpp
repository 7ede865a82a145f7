// The regions that link a chart, and the figures that go into each.

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>

#include "common/base/error.hpp"
#include "common/ladder/bench_report.hpp"
#include "tools/pages/escape.hpp"
#include "tools/pages/kinds.hpp"
#include "tools/pages/plot.hpp"

namespace warpbook::pages {
namespace {

struct Chart {
    std::string title;
    std::string svg;
};

Heading heading_of(const Region& region, const Recording& recording, const std::string& title,
                   const std::string& remark) {
    return {region.option("title", title), recording.results().device + "; " + remark};
}

Chart ladder_chart(const Region& region, Recording& recording) {
    region.expect(2, 2, {"rows", "title"}, "chart ladder CASE [rows=RUNG,...] [title=TEXT]");
    const CaseResult result = with_rungs(recording.ladder(region.words[1]), region.list("rows"));
    const ResultRow* baseline = result.baseline();
    if (baseline == nullptr) throw NotRecorded(result.name + " has no times");
    const bool has_work = result.work > 0;
    std::vector<Bar> bars;
    for (const ResultRow& row : result.rows) {
        if (!row.timed()) continue;
        bars.push_back({ladder_label(row), has_work ? result.throughput(row) : 1000 / row.median_ms,
                        row.kind == Kind::rung    ? Bar::Role::rung
                        : row.kind == Kind::rival ? Bar::Role::rival
                                                  : Bar::Role::ceiling,
                        format_figure(baseline->median_ms / row.median_ms) + 'x'});
    }
    const Heading heading =
        heading_of(region, recording, result.description.empty() ? result.name : result.description,
                   result.scaled.empty() ? "longer is faster" : "scaled down; longer is faster");
    return {heading.title,
            plot_bars(heading, bars, has_work ? result.unit : "runs/s", "vs " + baseline->variant)};
}

// "spheres-20" and "spheres-100" become 20 and 100, along an axis called spheres.
Lines axis_of_cases(std::vector<std::string> names) {
    std::string stem = names.front();
    const auto has_stem = [&](const std::string& name) {
        return name.size() > stem.size() && name.starts_with(stem);
    };
    while (!stem.empty() &&
           !(stem.back() == '-' && std::all_of(names.begin(), names.end(), has_stem))) {
        stem.pop_back();
    }
    for (std::string& name : names) name.erase(0, stem.size());
    return {names, stem.substr(0, stem.size() - 1)};
}

Chart sweep_chart(const Region& region, Recording& recording) {
    region.expect(3, SIZE_MAX, {"title", "x", "labels"},
                  "chart sweep VARIANT,... CASE... [x=TEXT] [labels=TEXT,...] [title=TEXT]");
    const std::vector<std::string> names(region.words.begin() + 2, region.words.end());
    Lines lines = axis_of_cases(names);
    lines.x_title = region.option("x", lines.x_title);
    if (region.options.contains("labels")) lines.labels = region.list("labels");
    if (lines.labels.size() != names.size()) throw InputError("give one label for each case");
    std::string title;
    bool any_timed = false;
    for (const std::string& variant : split_list(region.words[1])) {
        Series series{variant};
        for (const std::string& name : names) {
            const ResultRow* row = recording.timed_or_gap(name, variant);
            series.line.push_back(row != nullptr ? row->median_ms : 0);
            if (row == nullptr) continue;
            any_timed = true;
            series.dashed = row->kind != Kind::rung;
            if (series.dashed) series.name = ladder_label(*row);
        }
        lines.series.push_back(series);
        title += (title.empty() ? "Time of " : ", ") + variant;
    }
    if (!any_timed) throw NotRecorded("no case of this sweep has a time");
    const Heading heading = heading_of(region, recording, title, "ms, lower is faster");
    return {heading.title, plot_lines(heading, lines)};
}

// A series for each column of numbers, against the first column. Columns called "NAME predicted"
// and "NAME measured" make one series, with a panel of its own.
Chart table_chart(const Region& region, Recording& recording) {
    region.expect(2, 2, {"columns", "title", "x", "y"},
                  "chart table NAME [columns=HEADING,...] [x=TEXT] [y=TEXT] [title=TEXT]");
    const RecordedTable& table = recording.table(region.words[1]);
    if (table.rows.empty() || table.columns.empty()) throw NotRecorded(table.name + " is empty");
    const auto numbers_of = [&](const std::string& heading) {
        const std::size_t column = find_column(table, heading);
        std::vector<double> numbers;
        numbers.reserve(table.rows.size());
        for (const auto& row : table.rows) numbers.push_back(row.at(column).number.value_or(0));
        return numbers;
    };
    Lines lines{{}, region.option("x", table.columns[0])};
    for (const auto& row : table.rows) lines.labels.push_back(row.at(0).shown());

    std::vector<std::string> headings = region.list("columns");
    if (headings.empty()) headings.assign(table.columns.begin() + 1, table.columns.end());
    constexpr std::string_view predicted = " predicted";
    const bool panels = std::any_of(headings.begin(), headings.end(), [&](const std::string& name) {
        return name.ends_with(predicted);
    });
    for (const std::string& name : headings) {
        const std::vector<double> numbers = numbers_of(name);
        if (name.ends_with(predicted)) {
            const std::string stem = name.substr(0, name.size() - predicted.size());
            lines.series.push_back({stem, numbers, numbers_of(stem + " measured")});
        } else if (!panels && *std::max_element(numbers.begin(), numbers.end()) > 0) {
            lines.series.push_back({table.columns[find_column(table, name)], numbers});
        }
    }
    const Heading heading =
        heading_of(region, recording, table.description.empty() ? table.name : table.description,
                   region.option("y", panels ? "bars are predicted, dots measured" : table.name));
    return {heading.title, panels ? plot_panels(heading, lines) : plot_lines(heading, lines)};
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
    std::replace_if(
        name.begin(), name.end(),
        [&](char letter) { return plain.find(letter) == std::string_view::npos; }, '-');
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
    const Chart chart = draw(region, context.recording);
    const std::string path = fmt::format("{}/{}", charts_folder, file_name(region));
    context.charts[path] = chart.svg;

    std::string to_root;
    for (const char letter : context.page) to_root += letter == '/' ? "../" : "";
    return fmt::format("![Chart: {}]({}{})\n", markdown_text(chart.title), to_root, path);
}

}  // namespace warpbook::pages
