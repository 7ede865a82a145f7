#include "common/base/table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace warpbook {

std::string format_table(const std::vector<TableRow>& rows, int text_columns) {
    std::vector<std::size_t> widths(rows.front().size(), 3);
    for (const TableRow& row : rows) {
        for (std::size_t column = 0; column < row.size(); ++column) {
            widths[column] = std::max(widths[column], row[column].size());
        }
    }
    std::string table;
    for (const TableRow& row : rows) {
        std::string rule;
        for (std::size_t column = 0; column < widths.size(); ++column) {
            const std::string cell = column < row.size() ? row[column] : "";
            const bool is_text = static_cast<int>(column) < text_columns;
            const std::string padding(widths[column] - cell.size(), ' ');
            table += fmt::format("| {}{} ", is_text ? cell : padding, is_text ? padding : cell);
            rule += fmt::format("|{:-<{}}{}", "", widths[column] + 1, is_text ? '-' : ':');
        }
        table += "|\n";
        if (&row == &rows.front()) {
            table += rule + "|\n";
        }
    }
    return table;
}

std::string format_figure(double value) {
    if (value == 0 || !std::isfinite(value)) return fmt::format("{}", value);
    const int magnitude = static_cast<int>(std::floor(std::log10(std::abs(value))));
    return fmt::format("{:.{}f}", value, std::max(0, 2 - magnitude));
}

std::string Cell::shown() const {
    if (!number) return text;
    return *number == std::floor(*number) ? fmt::format("{:.0f}", *number) : format_figure(*number);
}

std::string format_cells(const RecordedTable& table) {
    std::vector<TableRow> rows{table.columns};
    std::size_t text_columns = table.columns.size();
    for (const std::vector<Cell>& cells : table.rows) {
        TableRow& row = rows.emplace_back();
        for (const Cell& cell : cells) {
            if (cell.text.empty() && row.size() < text_columns) {
                text_columns = row.size();
            }
            row.push_back(cell.shown());
        }
    }
    return format_table(rows, static_cast<int>(text_columns));
}

}  // namespace warpbook
