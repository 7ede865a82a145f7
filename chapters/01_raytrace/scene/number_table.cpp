#include "chapters/01_raytrace/scene/number_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "chapters/01_raytrace/scene/table_layout.hpp"
#include "common/base/error.hpp"
#include "common/io/csv.hpp"
#include "common/io/numbers.hpp"
#include "common/io/text.hpp"

namespace warpbook {
namespace {

// Learns from a table's clear numbers what its ambiguous ones mean.
class NumberStyle {
public:
    enum class Meaning { decimal, thousands, unknown };

    void learn(const WrittenNumber& number);

    // What `mark` means in the ambiguous numbers of a table whose cells `separator` divides.
    [[nodiscard]] Meaning meaning_of(char mark, char separator) const;

private:
    struct Uses {
        bool decimal = false;
        bool thousands = false;
    };
    Uses point_;
    Uses comma_;
};

void NumberStyle::learn(const WrittenNumber& number) {
    if (number.ambiguous) return;
    point_.decimal |= number.decimal_mark == '.';
    comma_.decimal |= number.decimal_mark == ',';
    point_.thousands |= number.group_mark == '.';
    comma_.thousands |= number.group_mark == ',';
}

NumberStyle::Meaning NumberStyle::meaning_of(char mark, char separator) const {
    const Uses& same = mark == '.' ? point_ : comma_;
    const Uses& other = mark == '.' ? comma_ : point_;
    if (same.decimal) return same.thousands || other.decimal ? Meaning::unknown : Meaning::decimal;
    if (same.thousands) return Meaning::thousands;
    if (other.decimal) {
        // Only a spreadsheet writes a quoted "1,234" beside 0.5. But 1.234 beside 0,5 may as well
        // be a row added by hand.
        return mark == ',' && separator == ',' ? Meaning::thousands : Meaning::unknown;
    }
    // Semicolons come from the countries where a point groups thousands.
    return mark == '.' && separator != ';' ? Meaning::decimal : Meaning::unknown;
}

// One reading of a table, from its header to its end.
class TablePass {
public:
    TablePass(const std::string& path, const TableFormat& format, TableLayout layout,
              char group_mark)
        : path_(path), format_(format), layout_(std::move(layout)), group_mark_(group_mark) {}

    std::vector<float> read(std::string_view text) {
        CsvReader reader(path_, text, layout_.separator);
        while (reader.next(row_)) {
            if (row_.number <= layout_.header_row || take_header()) continue;
            if (row_.comment.empty()) {
                take_numbers();
            } else {
                require_real_comment();
            }
        }
        if (numbers_.empty()) {
            throw InputError("'{}' has a header but no {}", path_, format_.rows_are);
        }
        return std::move(numbers_);
    }

    // After read(): the mark that was taken for a decimal mark but groups thousands, or 0.
    [[nodiscard]] char misread_mark() const {
        char misread = 0;
        for (const auto& [mark, complaint] : first_ambiguous_) {
            const NumberStyle::Meaning meaning = style_.meaning_of(mark, layout_.separator);
            if (meaning == NumberStyle::Meaning::unknown) throw InputError(complaint);
            if (meaning == NumberStyle::Meaning::thousands) misread = mark;
        }
        return misread;
    }

private:
    [[nodiscard]] std::string_view cell_at(std::size_t index) const {
        return index < row_.cells.size() ? std::string_view(row_.cells[index]) : "";
    }

    [[nodiscard]] std::string about_cell(std::size_t column, std::string_view complaint) const {
        const std::size_t index = layout_.cell_of[column];
        return fmt::format("'{}', row {}, column {} ({}): {} {}", path_, row_.number,
                           column_letters(index), format_.columns[column].name,
                           cell_at(index).empty() ? "the cell" : quoted_excerpt(cell_at(index)),
                           complaint);
    }

    [[noreturn]] void refuse_row(const std::string& cause) const {
        throw InputError("'{}', row {}: {}", path_, row_.number, cause);
    }

    // Files that were joined end to end have a header each, not always in the same order.
    bool take_header() {
        if (!row_.comment.empty() && !layout_.header_is_comment) return false;
        const std::string_view cell = cell_at(layout_.cell_of[0]);
        if (!cell.empty() && cell[0] >= '+' && cell[0] <= '9') return false;  // the quick way out
        if (count_named_columns(row_, format_) < format_.columns.size()) return false;
        if (layout_.header_row == 0) refuse_row("the header must come before the numbers");
        layout_ = layout_from_header(path_, row_, layout_.separator, format_);
        return true;
    }

    // "#1,2,3" is a row that was commented out, but "#N/A,2,3" is a formula that failed, and
    // under "id,x,y" the first could be a row called #1.
    void require_real_comment() const {
        if (row_.comment[0] != '#' || leading_space(row_.comment.substr(1)) > 0) return;
        if (row_.cells.size() < format_.columns.size()) return;
        const bool first_is_used = std::ranges::count(layout_.cell_of, 0);
        if (first_is_used && parse_number(row_.cells[0])) return;
        if (count_numbers(row_) == 0 && !row_.cells[1].starts_with('#')) return;
        throw InputError(
            "'{}', row {}, column A: {} may be a cell or start a comment; correct the cell, or put "
            "a space after the # of a comment",
            path_, row_.number, quoted_excerpt("#" + row_.cells[0]));
    }

    // A decimal comma between commas shifts every later cell, so a number ends up past the header.
    void require_no_stray_number() const {
        if (row_.cells.size() <= layout_.width || !parse_number(row_.cells[layout_.width])) return;
        const std::string expected =
            layout_.header_row > 0
                ? fmt::format("the header has {}", layout_.width)
                : fmt::format("a file without a header must have just {}", header_of(format_));
        refuse_row(fmt::format("there are {} cells, but {}{}", row_.cells.size(), expected,
                               layout_.separator == ','
                                   ? "; decimal commas need quotes, or semicolons between cells"
                                   : ""));
    }

    // Two stray quotes, rows apart, make one cell of all that lies between them.
    void require_no_swallowed_row() const {
        for (const std::string& cell : row_.cells) {
            if (cell.size() < 2 * format_.columns.size() - 1) continue;
            if (cell.find('\n') == cell.npos && cell.find('\r') == cell.npos) continue;
            std::string unquoted = cell;
            std::erase(unquoted, '"');
            CsvReader inside(path_, unquoted, layout_.separator);
            std::size_t numbers = 0;
            for (CsvRow line; inside.next(line);) numbers += count_numbers(line);
            if (numbers >= format_.columns.size()) {
                refuse_row("a quote opens here and takes in the numbers of the next row");
            }
        }
    }

    // The sums under a spreadsheet's table can pass every other check.
    void require_no_summary() const {
        if (layout_.width == format_.columns.size()) return;
        const std::string label = lower_case(row_.cells[0]);
        for (const std::string_view word : {"total", "totals", "grand total", "sum", "average"}) {
            if (label != word) continue;
            refuse_row(fmt::format("{} looks like a summary of the {}; delete or rename the row",
                                   quoted_excerpt(row_.cells[0]), format_.rows_are));
        }
    }

    void take_numbers() {
        if (numbers_.size() == format_.max_rows * format_.columns.size()) {
            refuse_row(fmt::format("the limit is {} {}", format_.max_rows, format_.rows_are));
        }
        require_no_stray_number();
        require_no_swallowed_row();
        require_no_summary();
        for (std::size_t column = 0; column < format_.columns.size(); ++column) {
            numbers_.push_back(number_in(column));
        }
    }

    float number_in(std::size_t column) {
        const std::size_t index = layout_.cell_of[column];
        std::string_view cell = cell_at(index);
        if (cell.empty()) throw InputError(about_cell(column, "is empty"));
        if (index + 1 == layout_.width) cell = trimmed(cell.substr(0, cell.find(" #")));
        const std::optional<WrittenNumber> number = parse_number(cell, group_mark_);
        if (!number) throw InputError(about_cell(column, "is not a number"));
        if (const char* complaint = format_.columns[column].check(number->value)) {
            throw InputError(about_cell(column, complaint));
        }
        style_.learn(*number);
        if (number->ambiguous && !first_ambiguous_.contains(number->decimal_mark)) {
            first_ambiguous_[number->decimal_mark] = about_cell(
                column, fmt::format("could be {:g} or {:g}; use one decimal mark throughout and no "
                                    "thousands marks, or write a fourth decimal",
                                    number->value, number->value * 1000));
        }
        return static_cast<float>(number->value);
    }

    const std::string& path_;
    const TableFormat& format_;
    TableLayout layout_;
    char group_mark_;
    CsvRow row_;
    std::vector<float> numbers_;
    NumberStyle style_;
    std::map<char, std::string> first_ambiguous_;  // by mark: what to say if it stays in doubt
};

}  // namespace

std::vector<float> read_number_table(const std::string& path, const TableFormat& format) {
    const std::string text = read_text_file(path, format.max_bytes);
    const TableLayout layout = find_layout(path, text, format);
    TablePass first(path, format, layout, 0);
    std::vector<float> numbers = first.read(text);
    if (const char group_mark = first.misread_mark()) {
        return TablePass(path, format, layout, group_mark).read(text);
    }
    return numbers;
}

}  // namespace warpbook
