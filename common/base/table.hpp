#pragma once

#include <optional>
#include <string>
#include <vector>

namespace warpbook {

using TableRow = std::vector<std::string>;

// A Markdown table, padded so that it also lines up in a terminal. The first row is the heading.
// The first `text_columns` columns are aligned left, and the rest, for numbers, right.
std::string format_table(const std::vector<TableRow>& rows, int text_columns = 1);

// About three significant digits, never in scientific notation: 0.0123, 4.56, 7890.
std::string format_figure(double value);

// A number, a text, or neither. In a results file it is a JSON number, a string, or null.
struct Cell {
    Cell() = default;
    Cell(double value) : number(value) {}
    Cell(std::string words) : text(std::move(words)) {}
    Cell(const char* words) : text(words) {}

    std::optional<double> number;
    std::string text;

    // Whole numbers in full, others to about three digits.
    [[nodiscard]] std::string shown() const;
};

// Measurements that are no ladder. Every row has a cell for every column.
struct RecordedTable {
    std::string name;  // "histogram-timeline"
    std::string description = {};
    std::vector<std::string> columns = {};  // a heading names its unit: "ms", "cycles a read"
    std::vector<std::vector<Cell>> rows = {};
    std::string chapter = {};
    std::string scaled = {};  // as for a case
};

// Just the columns and rows.
std::string format_cells(const RecordedTable& table);

}  // namespace warpbook
