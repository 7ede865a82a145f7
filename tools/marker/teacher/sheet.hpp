#pragma once

#include <optional>
#include <string>
#include <vector>

namespace warpbook::exercise {

// A CSV file of text that is read, changed and written again. Every row is as long as the header.
struct Sheet {
    using Row = std::vector<std::string>;

    char separator = ',';
    Row header = {};
    std::vector<Row> rows = {};

    // The first column with this heading, in any letter case.
    [[nodiscard]] std::optional<std::size_t> find(const std::string& heading) const;

    void insert_column(std::size_t at, const std::string& heading);

    // It starts with a byte-order mark, without which Excel spoils every letter beyond ASCII.
    [[nodiscard]] std::string text() const;
};

// Throws InputError for a file that is no table, is not UTF-8, or is larger than 16 MiB.
Sheet read_sheet(const std::string& path);

// The number in a cell, with either decimal mark.
std::optional<double> number_in(const std::string& cell);

}  // namespace warpbook::exercise
