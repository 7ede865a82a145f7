// The regions that are tables of times.

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>

#include "common/base/error.hpp"
#include "common/base/text.hpp"
#include "tools/pages/kinds.hpp"
#include "tools/shared/bench_report.hpp"
#include "tools/shared/targets.hpp"

namespace warpbook::pages {
namespace {

std::string caption(const Region& region, const Context& context, const std::string& name,
                    const std::string& description) {
    if (region.option("caption") == "no") return "";
    return fmt::format("**{}**{}{} ({})\n\n", markdown_text(name), description.empty() ? "" : ": ",
                       markdown_text(description),
                       markdown_text(context.recording.results().device));
}

std::vector<TableRow> with_columns(const std::vector<TableRow>& rows,
                                   const std::vector<std::size_t>& columns) {
    std::vector<TableRow> chosen;
    for (const TableRow& row : rows) {
        chosen.emplace_back();
        for (const std::size_t column : columns) {
            chosen.back().push_back(column < row.size() ? row[column] : "-");
        }
    }
    return chosen;
}

std::vector<std::size_t> ladder_columns(const std::vector<std::string>& names) {
    // In the order of ladder_rows.
    const std::vector<std::string> all =
        split_list("rung,verified,ms,spread,throughput,ceiling,ratio");
    std::vector<std::size_t> columns{0};
    for (const std::string& name : names) {
        const auto found = std::ranges::find(all, name);
        if (found == all.end()) {
            throw InputError(
                "a ladder's columns are verified, ms, spread, throughput, ceiling and "
                "ratio");
        }
        if (found != all.begin()) columns.push_back(found - all.begin());
    }
    return columns;
}

// Case, default rung, its time, what it is compared with, and how many times faster it is.
TableRow headline_row(Recording& recording, const std::string& name, const std::string& against) {
    const ResultRow* best = recording.timed_or_gap(name, "best");
    const ResultRow* other = best != nullptr ? recording.timed_or_gap(name, against) : nullptr;
    return {name, best != nullptr ? best->variant : "-", against,
            best != nullptr ? format_figure(best->median_ms) : "-",
            other != nullptr ? format_figure(other->median_ms / best->median_ms) : "-"};
}

}  // namespace

std::string render_ladder(const Region& region, Context& context) {
    region.expect(1, 1, {"rows", "columns", "caption"},
                  "ladder CASE [rows=RUNG,...] [columns=NAME,...] [caption=no]");
    const std::vector<std::size_t> columns = ladder_columns(region.list("columns"));
    const CaseResult result =
        with_rungs(context.recording.ladder(region.words[0]), region.list("rows"));
    const std::string table = columns.size() > 1
                                  ? markdown_table(with_columns(ladder_rows(result), columns), 1)
                                  : markdown_table(ladder_rows(result), 2);
    std::string notes;
    for (const ResultRow& row : result.rows) {
        if (row.timed() || row.reason.empty()) continue;
        notes += "- " + markdown_text(row.variant + ": " + row.reason) + '\n';
    }
    return caption(region, context, result.name, result.description) + table +
           (notes.empty() ? "" : '\n' + notes);
}

std::string render_sweep(const Region& region, Context& context) {
    region.expect(2, SIZE_MAX, {}, "sweep VARIANT,... CASE...");
    const std::vector<std::string> variants = split_list(region.words[0]);
    std::vector<TableRow> rows{{"case"}};
    for (const std::string& variant : variants) rows[0].push_back(variant + ", ms");
    for (std::size_t i = 1; i < variants.size(); ++i) {
        rows[0].push_back(variants[i] + " / " + variants[0]);
    }
    for (auto name = region.words.begin() + 1; name != region.words.end(); ++name) {
        TableRow& row = rows.emplace_back(1, *name);
        std::vector<double> times;
        for (const std::string& variant : variants) {
            const ResultRow* timed = context.recording.timed_or_gap(*name, variant);
            times.push_back(timed != nullptr ? timed->median_ms : 0);
            row.push_back(timed != nullptr ? format_figure(timed->median_ms) : "-");
        }
        for (std::size_t i = 1; i < times.size(); ++i) {
            row.push_back(times[0] > 0 && times[i] > 0 ? format_figure(times[i] / times[0]) : "-");
        }
    }
    return markdown_table(rows, 1);
}

std::string render_table(const Region& region, Context& context) {
    region.expect(1, 1, {"rows", "columns", "caption"},
                  "table NAME [rows=FIRST CELL,...] [columns=HEADING,...] [caption=no]");
    const RecordedTable& table = context.recording.table(region.words[0]);
    std::vector<std::vector<Cell>> cells;
    for (const std::string& name : region.list("rows")) cells.push_back(find_row(table, name));
    if (cells.empty()) cells = table.rows;

    std::vector<std::size_t> columns{0};
    for (const std::string& name : region.list("columns")) {
        const std::size_t column = find_column(table, name);
        if (column != 0) columns.push_back(column);
    }
    if (columns.size() == 1) {
        while (columns.size() < table.columns.size()) columns.push_back(columns.size());
    }
    std::vector<TableRow> rows{table.columns};
    for (const std::vector<Cell>& row : cells) rows.push_back(mapped(row, &Cell::shown));
    const auto first_of_numbers = std::ranges::find_if(columns, [&](std::size_t at) {
        return std::ranges::any_of(cells, [&](const std::vector<Cell>& row) {
            return at < row.size() && row[at].number.has_value();
        });
    });
    return caption(region, context, table.name, table.description) +
           markdown_table(with_columns(rows, columns),
                          static_cast<int>(first_of_numbers - columns.begin()));
}

std::string render_targets(const Region& region, Context& context) {
    region.expect(0, 0, {}, "targets");
    for (const Target& target : course_targets()) {
        context.recording.timed_or_gap(target.case_name, target.against);
    }
    return markdown_table(targets_rows(context.recording.results()), 4);
}

std::string render_defaults(const Region& region, Context& context) {
    region.expect(0, 0, {}, "defaults");
    const std::vector<TableRow> rows = sweeps_rows(context.recording.results());
    if (rows.size() == 1) throw NotRecorded("there is no sweep");
    return markdown_table(rows, 2);
}

std::string render_headline(const Region& region, Context& context) {
    region.expect(0, SIZE_MAX, {}, "headline [CASE...]");
    std::vector<std::string> names = region.words;
    if (names.empty()) {
        for (const Target& target : course_targets()) names.push_back(target.case_name);
    }
    std::vector<TableRow> rows{
        {"case", "default rung", "against", "ms", "times faster", "of ceiling"}};
    for (const std::string& name : names) {
        const CaseResult* result = context.recording.results().find_case(name);
        const ResultRow* best = result != nullptr ? result->default_rung() : nullptr;
        rows.push_back(headline_row(context.recording, name,
                                    best != nullptr ? result->baseline()->variant : "-"));
        if (best != nullptr && result->ceiling() != nullptr) {
            rows.back().push_back(
                format_figure(100 * result->ceiling()->median_ms / best->median_ms) + '%');
        }
    }
    return markdown_table(rows, 3);
}

}  // namespace warpbook::pages
