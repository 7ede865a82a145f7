#include "tools/shared/bench_report.hpp"

#include <fmt/core.h>

#include "common/io/csv.hpp"

namespace warpbook {
namespace {

const char* verdict_of(const ResultRow& row) {
    return row.verified ? "yes" : row.skipped ? "skipped" : "WRONG";
}

std::string heading(const std::string& name, const std::string& description,
                    const std::string& scaled) {
    return fmt::format("{}{}{}\n{}\n", name, description.empty() ? "" : ": ", description,
                       scaled.empty() ? "" : "SCALED DOWN, " + scaled + "\n");
}

}  // namespace

std::string ladder_label(const ResultRow& row) {
    return row.kind == Kind::rung ? row.variant
                                  : fmt::format("{} ({})", row.variant, name_of(row.kind));
}

std::vector<TableRow> ladder_rows(const CaseResult& result) {
    const ResultRow* baseline = result.baseline();
    const ResultRow* ceiling = result.ceiling();
    std::vector<TableRow> rows{{"rung", "verified"}};
    if (baseline != nullptr || ceiling != nullptr) {
        rows[0].insert(rows[0].end(), {"ms", "spread", result.unit, "of ceiling",
                                       baseline != nullptr ? "vs " + baseline->variant : "ratio"});
    }
    for (const ResultRow& row : result.rows) {
        rows.push_back({ladder_label(row), verdict_of(row)});
        if (row.timed() && rows[0].size() > 2) {
            const double ms = row.median_ms;
            rows.back().insert(
                rows.back().end(),
                {format_figure(ms),
                 row.runs + row.spread > 0 ? fmt::format("{:.1f}%", 100 * row.spread) : "",
                 result.work > 0 ? format_figure(result.throughput(row)) : "",
                 ceiling != nullptr ? format_figure(100 * ceiling->median_ms / ms) + "%" : "",
                 baseline != nullptr ? format_figure(baseline->median_ms / ms) + "x" : ""});
        }
    }
    return rows;
}

std::string bench_table(const CaseResult& result) {
    std::string notes;
    for (const ResultRow& row : result.rows) {
        if (!row.reason.empty()) {
            notes += fmt::format("{}: {}\n", row.variant, row.reason);
        }
    }
    if (!result.default_name.empty()) {
        notes += fmt::format("The default rung is {}.\n", result.default_name);
    }
    return heading(result.name, result.description, result.scaled) +
           format_table(ladder_rows(result), 2) + (notes.empty() ? "" : "\n") + notes;
}

std::string bench_table(const RecordedTable& table) {
    return heading(table.name, table.description, table.scaled) + format_cells(table);
}

void write_bench_csv(const std::vector<CaseResult>& results, const std::string& device,
                     const std::string& path) {
    CsvWriter csv(path);
    csv.write_row({"device", "case", "variant", "kind", "verified", "median_ms", "spread", "runs",
                   "throughput", "unit", "scaled"});
    for (const CaseResult& result : results) {
        for (const ResultRow& row : result.rows) {
            const auto if_timed = [&](double figure) {
                return row.timed() ? fmt::format("{:.6g}", figure) : "";
            };
            csv.write_row({device, result.name, row.variant, name_of(row.kind), verdict_of(row),
                           if_timed(row.median_ms), if_timed(row.spread), if_timed(row.runs),
                           if_timed(result.throughput(row)), result.unit, result.scaled});
        }
    }
    csv.commit();
}

}  // namespace warpbook
