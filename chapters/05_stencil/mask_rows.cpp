#include <algorithm>
#include <vector>

#include "chapters/05_stencil/mask.hpp"
#include "common/base/error.hpp"
#include "common/io/numbers.hpp"
#include "common/io/text.hpp"

namespace stencil {
namespace {

constexpr std::size_t npos = std::string::npos;
constexpr const char* line_ends = "\r\n";

bool has_any(std::string_view text, std::string_view letters) {
    return text.find_first_of(letters) != npos;
}

// The trimmed pieces between the separators, without the empty ones.
std::vector<std::string_view> pieces_of(std::string_view text, std::string_view separators) {
    std::vector<std::string_view> pieces;
    for (std::size_t start = 0; start < text.size();) {
        const std::size_t end = std::min(text.find_first_of(separators, start), text.size());
        const std::string_view piece = trimmed(text.substr(start, end - start));
        if (!piece.empty()) pieces.push_back(piece);
        start = end + 1;
    }
    return pieces;
}

// A spreadsheet saves a formula that failed as #DIV/0!, #N/A, #REF! or #####, or as the like in
// another language. `rest` is a line from such a # onwards.
bool starts_with_failed_cell(std::string_view rest) {
    const std::string_view cell = rest.substr(0, rest.find_first_of(" \t,;\""));
    if (cell.size() < 3 || parse_number(cell.substr(1))) return false;
    if (has_any(rest, "abcdfghijklmnopqrstuvwxyz")) return false;  // words; 1e3 has an e
    const std::vector<std::string_view> others = pieces_of(rest.substr(cell.size()), " \t,;\"");
    const auto is_cell = [](std::string_view word) { return word[0] == '#' || parse_number(word); };
    if (!std::ranges::all_of(others, is_cell)) return false;
    const bool marked = has_any(cell.substr(cell.size() - 1), "!?") || cell.starts_with("#N/");
    return marked || (!others.empty() && rest[cell.size()] != ' ');
}

std::string without_comments(const std::string& path, std::string text) {
    for (std::size_t at = 0; (at = text.find_first_of("#/", at)) != npos; ++at) {
        if (text[at] == '/' && text.compare(at, 2, "//") != 0) continue;
        const std::size_t length = std::min(text.find_first_of(line_ends, at), text.size()) - at;
        const std::string_view rest = std::string_view(text).substr(at, length);
        if (text[at] == '#' && starts_with_failed_cell(rest)) {
            throw InputError(
                "{}: {} looks like a spreadsheet's cell whose formula failed; correct the cell, or "
                "put a space after the # of a comment",
                path, quoted_excerpt(rest));
        }
        text.replace(at, length, length, ' ');
    }
    return text;
}

// Python's tuples become square brackets, like C's braces. An accountant's (3), for -3, stays.
void make_brackets_square(std::string& text) {
    std::vector<std::size_t> opened;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] == '{' || text[at] == '}') text[at] = text[at] == '{' ? '[' : ']';
        if (text[at] == '(') opened.push_back(at);
        if (text[at] != ')' || opened.empty()) continue;
        const std::size_t length = at - opened.back() + 1;
        if (length > 32 || !parse_number(std::string_view(text).substr(opened.back(), length))) {
            text[opened.back()] = '[';
            text[at] = ']';
        }
        opened.pop_back();
    }
}

// How many pairs of brackets have no other pair inside them.
int count_innermost_brackets(std::string_view text) {
    int count = 0;
    bool open = false;
    for (const char letter : text) {
        if (letter == ']' && open) ++count;
        if (letter == '[' || letter == ']') open = letter == '[';
    }
    return count;
}

// In [[1, 2, 1], [2, 4, 2]] each inner pair of brackets is a row, however the lines are broken.
void make_brackets_rows(std::string& text) {
    bool in_row = false;
    for (char& letter : text) {
        if (letter == '[' || letter == ']') {
            const bool ends_row = in_row && letter == ']';
            in_row = letter == '[';
            letter = ends_row ? '\n' : ' ';
        } else if (has_any({&letter, 1}, in_row ? line_ends : ",;\r\n")) {
            letter = ' ';
        }
    }
}

// As in MATLAB's [1 2 1; 2 4 2] and [1; 2; 1], and not as in a spreadsheet's 0,25;0,5;0,25.
bool semicolons_end_rows(std::string_view text, bool bracketed) {
    const std::vector<std::string_view> lines = pieces_of(text, line_ends);
    if (bracketed && lines.size() == 1) return true;
    for (std::string_view line : lines) {
        if (!has_any(line, ";")) continue;
        for (const std::string_view piece : pieces_of(line, ";")) {
            if (has_any(piece, " \t") || piece.find(',') != piece.rfind(',')) return true;
        }
    }
    return false;
}

// Rows typed as 010, 111, 010 have one digit for each place.
std::string with_digits_apart(const std::string& path, const std::string& text) {
    const std::vector<std::string_view> lines = pieces_of(text, line_ends);
    const auto every_line = [&](auto test) { return std::ranges::all_of(lines, test); };
    const auto made_of = [&](const char* digits) {
        return every_line([&](std::string_view line) {
            return line.size() > 2 && line.find_first_not_of(digits) == npos;
        });
    };
    if (lines.empty() || !made_of("0123456789")) return text;

    // Nobody writes a weight as 010. But 111 or 121 could be one.
    if (every_line([](std::string_view line) { return line[0] != '0'; })) {
        const bool symmetric_square = every_line([&](std::string_view line) {
            return line.size() == lines.size() &&
                   std::equal(line.begin(), line.end(), line.rbegin());
        });
        if (!made_of("01") && !symmetric_square) return text;
        throw InputError(
            "{0}: {1} could be one weight or a row of them; put spaces between the digits of a "
            "row, or write a weight as {2}.0",
            path, quoted_excerpt(lines[0]), lines[0].substr(0, 20));
    }
    std::string apart;
    for (const char letter : text) {
        apart += letter;
        if (letter >= '0' && letter <= '9') apart += ' ';
    }
    return apart;
}

}  // namespace

std::string plain_rows(const std::string& path, const std::string& text) {
    std::string rows = without_comments(path, text);
    make_brackets_square(rows);
    const int innermost = count_innermost_brackets(rows);
    if (innermost > 1) {
        make_brackets_rows(rows);
        return rows;
    }
    std::ranges::replace_if(rows, [](char letter) { return letter == '[' || letter == ']'; }, ' ');
    if (semicolons_end_rows(rows, innermost == 1)) {
        std::ranges::replace(rows, ';', '\n');
    }
    return with_digits_apart(path, rows);
}

}  // namespace stencil
