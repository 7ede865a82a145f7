#include "tools/marker/teacher/sheet.hpp"

#include <algorithm>

#include "common/base/error.hpp"
#include "common/io/csv.hpp"
#include "common/io/numbers.hpp"
#include "common/io/text.hpp"
#include "common/io/utf8.hpp"

namespace warpbook::exercise {
namespace {

constexpr std::size_t max_sheet_bytes = 16 << 20;
constexpr std::size_t max_cells = 10'000'000;

// The one that splits the header into the most cells.
char separator_of(const std::string& path, const std::string& text) {
    char best = ',';
    std::size_t most = 0;
    for (const char separator : {',', ';', '\t'}) {
        CsvReader reader(path, text, separator);
        if (CsvRow header; reader.next(header) && header.cells.size() > most) {
            most = header.cells.size();
            best = reader.separator();
        }
    }
    return best;
}

}  // namespace

std::optional<std::size_t> Sheet::find(const std::string& heading) const {
    for (std::size_t i = 0; i < header.size(); ++i) {
        if (lower_case(header[i]) == lower_case(heading)) return i;
    }
    return std::nullopt;
}

void Sheet::insert_column(std::size_t at, const std::string& heading) {
    header.insert(header.begin() + at, heading);
    for (Row& row : rows) row.emplace(row.begin() + at);
}

std::string Sheet::text() const {
    std::string text = "\ufeff" + csv_line(header, separator);
    for (const Row& row : rows) text += csv_line(row, separator);
    return text;
}

Sheet read_sheet(const std::string& path) {
    const std::string text = read_text_file(path, max_sheet_bytes);
    if (!is_utf8(text)) {
        throw InputError(
            "'{}' is not UTF-8, so its names would be spoilt; in Excel, save it as CSV UTF-8",
            path);
    }
    Sheet sheet{separator_of(path, text)};
    CsvReader reader(path, text, sheet.separator);
    std::size_t width = 0;
    for (CsvRow row; reader.next(row);) {
        // Here a leading # is part of a name, and an apostrophe is csv_line()'s own guard.
        if (row.comment.starts_with('#')) row.cells[0].insert(0, "#");
        for (std::string& cell : row.cells) {
            if (cell.starts_with('\'') && cell.find_first_of("=+-@") == 1) cell.erase(0, 1);
        }
        width = std::max(width, row.cells.size());
        (sheet.header.empty() ? sheet.header : sheet.rows.emplace_back()) = row.cells;
        if (width * sheet.rows.size() > max_cells) {
            throw InputError("'{}' has more than {} cells", path, max_cells);
        }
    }
    sheet.header.resize(width);
    for (Sheet::Row& row : sheet.rows) row.resize(width);
    return sheet;
}

std::optional<double> number_in(const std::string& cell) {
    const std::optional<WrittenNumber> number = parse_number(cell);
    return number ? std::optional(number->value) : std::nullopt;
}

}  // namespace warpbook::exercise
