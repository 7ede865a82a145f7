#include "common/io/csv.hpp"

#include <utility>

#include "common/base/error.hpp"
#include "common/io/numbers.hpp"
#include "common/io/text.hpp"

namespace warpbook {
namespace {

bool ends_line(char letter) {
    return letter == '\n' || letter == '\r';
}

std::string_view first_line(std::string_view text) {
    return text.substr(0, text.find_first_of("\r\n"));
}

// "\r\r\n" is one ending: it is what Python's csv module often writes on Windows.
void skip_line_ending(std::string_view& text) {
    const std::size_t length = text.starts_with("\r\r\n") ? 3 : text.starts_with("\r\n") ? 2 : 1;
    if (!text.empty()) text.remove_prefix(length);
}

void skip_spaces(std::string_view& text, char separator) {
    while (const std::size_t length = leading_space(text)) {
        if (separator == '\t' && text[0] == '\t') return;
        text.remove_prefix(length);
    }
}

std::size_t comment_mark_length(std::string_view line) {
    if (line.starts_with("```")) return 3;  // the fence around a table copied from Markdown
    return line.starts_with('#') ? 1 : line.starts_with("//") ? 2 : 0;
}

bool runs_as_formula(std::string_view cell) {
    const std::string_view text = trimmed(cell);
    return !text.empty() && text != "-" &&
           std::string_view("=+-@").find(text[0]) != std::string_view::npos &&
           (text[0] == '=' || !parse_number(text));
}

}  // namespace

CsvReader::CsvReader(std::string name, std::string_view text, char separator)
    : name_(std::move(name)), rest_(text), separator_(separator) {
    std::string_view line = first_line(rest_);
    const std::size_t length = line.size();
    if (line.starts_with('"')) line.remove_prefix(1);
    if (line.size() > 4 && (line.starts_with("sep=") || line.starts_with("SEP="))) {
        separator_ = line[4];
        rest_.remove_prefix(length);
        skip_line_ending(rest_);  // a spreadsheet hides this line, so it gets no row number
    }
}

bool CsvReader::next(CsvRow& row) {
    while (!rest_.empty()) {
        row.number = ++row_number_;
        row.comment = {};
        skip_spaces(rest_, separator_);
        if (const std::size_t mark = comment_mark_length(rest_)) {
            row.comment = first_line(rest_);
            rest_.remove_prefix(row.comment.size());
            std::string_view words = row.comment.substr(mark);
            split(words, row);
        } else {
            const std::string_view start = rest_;
            split(rest_, row);
            // A spreadsheet saves a comment in quotes if it holds a separator.
            if (row.cells.size() == 1 && comment_mark_length(row.cells[0]) > 0) {
                row.comment = first_line(start);
            }
        }
        skip_line_ending(rest_);
        if (!row.cells.empty()) return true;
    }
    return false;
}

bool CsvReader::ends_cell(char letter) const {
    return letter == separator_ || ends_line(letter) || (separator_ == ' ' && letter == '\t');
}

// Takes one row from `text`, up to its line ending.
void CsvReader::split(std::string_view& text, CsvRow& row) const {
    std::size_t count = 0;
    std::size_t filled = 0;
    while (true) {
        if (count == max_csv_columns) {
            throw InputError("'{}', row {}: there are more than {} columns", name_, row.number,
                             max_csv_columns);
        }
        // The strings of the row before are reused, which saves an allocation for each long cell.
        if (count == row.cells.size()) row.cells.emplace_back();
        std::string& cell = row.cells[count++];
        skip_spaces(text, separator_);
        if (!text.starts_with('"') || !take_quoted(text, cell, !row.comment.empty())) {
            std::size_t length = 0;
            while (length < text.size() && !ends_cell(text[length])) ++length;
            cell = trimmed(text.substr(0, length));
            text.remove_prefix(length);
        }
        if (!cell.empty()) filled = count;
        if (text.empty() || ends_line(text[0])) break;
        text.remove_prefix(1);
    }
    row.cells.resize(filled);
}

// False, taking nothing, if the quotes turn out to be part of plain text, as in: "Big" red one
bool CsvReader::take_quoted(std::string_view& text, std::string& cell, bool in_comment) const {
    cell.clear();
    std::string_view rest = text.substr(1);
    for (std::size_t quote = rest.find('"'); quote != rest.npos; quote = rest.find('"')) {
        cell += rest.substr(0, quote);
        rest.remove_prefix(quote + 1);
        if (rest.starts_with('"')) {
            cell += '"';
            rest.remove_prefix(1);
            continue;
        }
        if (separator_ != ' ') skip_spaces(rest, separator_);
        if (!rest.empty() && !ends_cell(rest[0])) return false;
        cell = std::string(trimmed(cell));
        text = rest;
        return true;
    }
    if (in_comment) return false;
    throw InputError("'{}', row {}: the quote in {} is never closed", name_, row_number_,
                     quoted_excerpt(first_line(text)));
}

std::string csv_line(const std::vector<std::string>& cells, char separator) {
    std::string line;
    for (const std::string& cell : cells) {
        if (&cell != &cells.front()) line += separator;
        // Semicolons and tabs too: some spreadsheets split at them, and would find a formula.
        const bool quote = cell.find_first_of(",;\t\"\r\n") != std::string::npos ||
                           trimmed(cell).size() != cell.size() || comment_mark_length(cell) > 0 ||
                           (cell.empty() && cells.size() == 1);
        if (quote) line += '"';
        if (runs_as_formula(cell)) line += '\'';
        for (const char letter : cell) line.append(letter == '"' ? 2 : 1, letter);
        if (quote) line += '"';
    }
    return line + '\n';
}

}  // namespace warpbook
