#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "chapters/01_raytrace/scene/number_table.hpp"
#include "common/io/csv.hpp"

namespace warpbook {

// Where a file keeps the columns of a TableFormat.
struct TableLayout {
    char separator = ',';
    std::size_t header_row = 0;  // 0 without a header
    bool header_is_comment = false;
    std::size_t width = 0;             // cells in the header, ignored ones included
    std::vector<std::size_t> cell_of;  // for each column of the format
};

// Finds the separator and the header. Throws InputError, naming missing or repeated columns.
[[nodiscard]] TableLayout find_layout(const std::string& path, std::string_view text,
                                      const TableFormat& format);

// The layout that a header row describes. Throws like find_layout.
[[nodiscard]] TableLayout layout_from_header(const std::string& path, const CsvRow& header,
                                             char separator, const TableFormat& format);

// How many of the format's columns a row names.
[[nodiscard]] std::size_t count_named_columns(const CsvRow& row, const TableFormat& format);

[[nodiscard]] std::size_t count_numbers(const CsvRow& row);

// "x,y,z", for messages.
[[nodiscard]] std::string header_of(const TableFormat& format);

// A column's name in a spreadsheet: "A" for 0, "AA" for 26.
[[nodiscard]] std::string column_letters(std::size_t index);

}  // namespace warpbook
