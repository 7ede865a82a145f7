#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/base/table.hpp"
#include "tools/shared/results.hpp"

namespace warpbook {

// How many times faster than `against` a case's default rung is meant to be, on an H100.
struct Target {
    std::string chapter;
    std::string case_name;
    std::string against;
    double must = 0;
    double goal = 0;
};

// The rows of docs/results/targets.csv, as it was when this program was built.
std::vector<Target> course_targets();

// The time of `against` over that of the default rung. Empty if either was not timed, or if the
// case was scaled down.
std::optional<double> ratio_reached(const Target& target, const Results& results);

// Every target, with the ratio that was reached.
std::vector<TableRow> targets_rows(const Results& results);

// A chapter's sweep is the table of its name with this suffix. Its first column is the input, and
// its last how much slower than the fastest rung the default was, in percent.
inline constexpr const char* sweep_suffix = "-sweep";

// A row for each sweep that was timed in full: how often the default rung was within 10%, and its
// worst input.
std::vector<TableRow> sweeps_rows(const Results& results);

// Both tables, each under its heading.
std::string targets_table(const Results& results);

}  // namespace warpbook
