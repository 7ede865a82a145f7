#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "common/io/output_file.hpp"

namespace warpbook {

struct CsvRow {
    std::size_t number = 0;          // from 1, as a spreadsheet numbers it
    std::vector<std::string> cells;  // unquoted and trimmed, without empty ones at the end

    // For a comment, its line; the cells then hold what follows the # or //. Callers get to see
    // comments because numpy.savetxt writes its header as one, and because "#N/A" is not one.
    std::string_view comment;
};

// Splits a table into rows and cells, as people and spreadsheets save them: any line ending,
// quotes, spaces around cells, blank rows and comment lines.
class CsvReader {
public:
    // `text` is UTF-8 (see read_text_file) and must outlive the reader. A first line such as
    // "sep=;" overrides `separator`. `name` is for messages.
    CsvReader(std::string name, std::string_view text, char separator);

    // Reads the next row that holds anything; false at the end. Throws InputError for a quote that
    // never closes, which would otherwise swallow the rows after it.
    bool next(CsvRow& row);

    [[nodiscard]] char separator() const { return separator_; }

private:
    void split(std::string_view& text, CsvRow& row) const;
    bool take_quoted(std::string_view& text, std::string& cell, bool in_comment) const;
    [[nodiscard]] bool ends_cell(char letter) const;

    std::string name_;
    std::string_view rest_;
    char separator_;
    std::size_t row_number_ = 0;
};

inline constexpr std::size_t max_csv_columns = 16384;

// One row, with its line break. It quotes the cells that need it. Text that a spreadsheet would run
// as a formula gets a leading apostrophe; numbers such as -1.5 do not.
[[nodiscard]] std::string csv_line(const std::vector<std::string>& cells, char separator = ',');

// Writes comma-separated rows. Like OutputFile, it leaves nothing behind unless it is committed.
class CsvWriter {
public:
    explicit CsvWriter(const std::string& path) : file_(path) {}

    void write_row(const std::vector<std::string>& cells) { file_.write(csv_line(cells)); }
    void commit() { file_.commit(); }

private:
    OutputFile file_;
};

inline void write_csv(const std::string& path, const std::vector<std::vector<std::string>>& rows) {
    CsvWriter csv(path);
    for (const std::vector<std::string>& row : rows) csv.write_row(row);
    csv.commit();
}

}  // namespace warpbook
