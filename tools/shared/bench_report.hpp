#pragma once

#include <string>
#include <vector>

#include "tools/shared/results.hpp"

namespace warpbook {

// Each under its name and description, as a Markdown table that also lines up in a terminal.
std::string bench_table(const CaseResult& result);
std::string bench_table(const RecordedTable& table);

// The cells of those tables, which the lessons share (tools/pages). A label is "cub (rival)".
std::string ladder_label(const ResultRow& row);
std::vector<TableRow> ladder_rows(const CaseResult& result);

void write_bench_csv(const std::vector<CaseResult>& results, const std::string& device,
                     const std::string& path);

}  // namespace warpbook
