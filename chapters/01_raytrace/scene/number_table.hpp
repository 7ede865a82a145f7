#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace warpbook {

struct TableColumn {
    std::string name;   // in lower case
    std::string alias;  // another name for it, or empty

    // Null for a good value, else the rest of a sentence about the cell: "is outside 0..1". It
    // must refuse what a float cannot hold.
    const char* (*check)(double value) = nullptr;
};

struct TableFormat {
    std::vector<TableColumn> columns;
    std::string rows_are;  // for messages: "spheres"
    std::size_t max_rows = 0;
    std::size_t max_bytes = 0;
};

// Reads the named columns of a CSV file, however it was saved, and returns their numbers row after
// row in the format's order. Other columns and any title rows are ignored. A file with no header
// must have exactly the format's columns. Whatever else would drop a row, or need a guess, throws
// an InputError that names the row and column.
[[nodiscard]] std::vector<float> read_number_table(const std::string& path,
                                                   const TableFormat& format);

}  // namespace warpbook
