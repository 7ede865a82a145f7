#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/base/table.hpp"
#include "tools/shared/results.hpp"

namespace warpbook {

// How many times faster than `against` a case's fastest rung is meant to be, on an H100.
struct Target {
    std::string chapter;
    std::string case_name;
    std::string against;
    double must = 0;
    double goal = 0;
};

// The rows of docs/results/targets.csv, as it was when this program was built.
std::vector<Target> course_targets();

// The time of `against` over that of the fastest rung. Empty if either was not timed, or if the
// case was scaled down.
std::optional<double> ratio_reached(const Target& target, const Results& results);

// Every target, with the ratio that was reached: as cells, and as a table under its heading.
std::vector<TableRow> targets_rows(const Results& results);
std::string targets_table(const Results& results);

}  // namespace warpbook
