#include "tools/shared/targets.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "common/io/csv.hpp"
#include "embedded/goals.hpp"

namespace warpbook {
namespace {

const char* standing(const Target& target, const CaseResult* result, std::optional<double> ratio) {
    if (result != nullptr && result->any_wrong()) return "WRONG";
    if (ratio) {
        return *ratio >= target.goal   ? "goal met"
               : *ratio >= target.must ? "must met"
                                       : "below must";
    }
    return result != nullptr && !result->scaled.empty() ? "scaled down" : "not measured";
}

}  // namespace

std::vector<Target> course_targets() {
    CsvReader csv("targets.csv", goals::targets_csv, ',');
    CsvRow row;
    csv.next(row);  // the heading
    std::vector<Target> all;
    while (csv.next(row)) {
        const std::vector<std::string>& cells = row.cells;
        all.push_back({cells.at(0), cells.at(1), cells.at(2), std::stod(cells.at(3)),
                       std::stod(cells.at(4))});
    }
    return all;
}

std::optional<double> ratio_reached(const Target& target, const Results& results) {
    const CaseResult* result = results.find_case(target.case_name);
    if (result == nullptr || !result->scaled.empty()) return std::nullopt;
    const ResultRow* against = result->find(target.against);
    const ResultRow* usual = result->default_rung();
    if (against == nullptr || !against->timed() || usual == nullptr) return std::nullopt;
    return against->median_ms / usual->median_ms;
}

std::vector<TableRow> targets_rows(const Results& results) {
    std::vector<TableRow> rows{
        {"case", "default rung", "against", "standing", "ratio", "must", "goal"}};
    for (const Target& target : course_targets()) {
        const CaseResult* result = results.find_case(target.case_name);
        const std::optional<double> ratio = ratio_reached(target, results);
        const ResultRow* usual = result != nullptr && ratio ? result->default_rung() : nullptr;
        rows.push_back({target.case_name, usual != nullptr ? usual->variant : "", target.against,
                        standing(target, result, ratio), ratio ? format_figure(*ratio) : "",
                        fmt::format("{:g}", target.must), fmt::format("{:g}", target.goal)});
    }
    return rows;
}

std::vector<TableRow> sweeps_rows(const Results& results) {
    std::vector<TableRow> rows{{"sweep", "worst input", "% slower there", "inputs", "within 10%"}};
    const auto slower = [](const std::vector<Cell>& row) { return row.back().number.value_or(0); };
    for (const RecordedTable& table : results.tables) {
        if (!table.name.ends_with(sweep_suffix) || results.simulated || !table.scaled.empty() ||
            table.rows.empty() || table.columns.empty()) {
            continue;
        }
        const auto worst = std::ranges::max_element(table.rows, {}, slower);
        const auto within =
            std::ranges::count_if(table.rows, [](double percent) { return percent <= 10; }, slower);
        rows.push_back({table.name, worst->front().shown(), fmt::format("{:.1f}", slower(*worst)),
                        std::to_string(table.rows.size()), std::to_string(within)});
    }
    return rows;
}

std::string targets_table(const Results& results) {
    std::string text = "targets: how many times faster; must and goal are for an H100\n\n" +
                       format_table(targets_rows(results), 4);
    if (const std::vector<TableRow> sweeps = sweeps_rows(results); sweeps.size() > 1) {
        text += "\nsweeps: the default rung against the fastest\n\n" + format_table(sweeps, 2);
    }
    return text;
}

}  // namespace warpbook
