#include "tools/shared/targets.hpp"

#include <fmt/core.h>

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
    const ResultRow* fastest = result->fastest_rung();
    if (against == nullptr || !against->timed() || fastest == nullptr) return std::nullopt;
    return against->median_ms / fastest->median_ms;
}

std::vector<TableRow> targets_rows(const Results& results) {
    std::vector<TableRow> rows{
        {"case", "fastest rung", "against", "standing", "ratio", "must", "goal"}};
    for (const Target& target : course_targets()) {
        const CaseResult* result = results.find_case(target.case_name);
        const std::optional<double> ratio = ratio_reached(target, results);
        const ResultRow* fastest = result != nullptr && ratio ? result->fastest_rung() : nullptr;
        rows.push_back({target.case_name, fastest != nullptr ? fastest->variant : "",
                        target.against, standing(target, result, ratio),
                        ratio ? format_figure(*ratio) : "", fmt::format("{:g}", target.must),
                        fmt::format("{:g}", target.goal)});
    }
    return rows;
}

std::string targets_table(const Results& results) {
    return "targets: how many times faster; must and goal are for an H100\n\n" +
           format_table(targets_rows(results), 4);
}

}  // namespace warpbook
