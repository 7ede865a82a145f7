#include "chapters/05_stencil/mask.hpp"

#include <algorithm>
#include <cmath>

#include "common/base/error.hpp"
#include "common/io/csv.hpp"
#include "common/io/numbers.hpp"
#include "common/io/text.hpp"

namespace stencil {
namespace {

constexpr std::size_t max_file_bytes = 16 << 20;
constexpr double max_weight = 1e9;

// The words of a cell, which is more than one where a file mixes its separators.
std::vector<std::string_view> words_of(std::string_view cell) {
    std::vector<std::string_view> words;
    while (!(cell = trimmed(cell)).empty()) {
        std::size_t length = 0;
        while (length < cell.size() && leading_space(cell.substr(length)) == 0) {
            ++length;
        }
        words.push_back(cell.substr(0, length));
        cell.remove_prefix(length);
    }
    return words;
}

// A comma is a decimal mark if semicolons divide the numbers, or if spaces do and every comma has a
// digit on each side, as in "0,25 0,5 0,25". Otherwise commas divide them.
char separator_of(std::string_view text) {
    CsvReader lines("", text, '\0');
    bool spaces = false;
    bool comma_divides = false;
    for (CsvRow line; lines.next(line);) {
        for (const std::string& cell : line.cells) {
            if (cell.find(';') != std::string::npos) {
                return ';';
            }
            const std::vector<std::string_view> words = words_of(cell);
            spaces = spaces || words.size() > 1;
            for (const std::string_view word : words) {
                comma_divides = comma_divides || word.starts_with(',') || word.ends_with(',') ||
                                std::ranges::count(word, ',') > 1;
            }
        }
    }
    const bool quotes = text.find("\",") != text.npos || text.find(",\"") != text.npos;
    return spaces && !comma_divides && !quotes ? ' ' : ',';
}

// A number, or a fraction such as 1/9. NaN if it is neither.
double weight_of(std::string_view word) {
    const auto number = [](std::string_view part) {
        const auto written = parse_number(part);
        return written ? written->value : std::nan("");
    };
    const std::size_t slash = word.find('/');
    return slash == word.npos ? number(word)
                              : number(word.substr(0, slash)) / number(word.substr(slash + 1));
}

std::vector<double> weights_of(const CsvRow& row, const std::string& path) {
    std::vector<double> weights;
    for (const std::string& cell : row.cells) {
        for (const std::string_view word :
             cell.empty() ? std::vector<std::string_view>{""} : words_of(cell)) {
            weights.push_back(weight_of(word));
            if (!(std::abs(weights.back()) <= max_weight)) {
                throw InputError("{}: row {}, column {}: {} is not a number within {:g}", path,
                                 row.number, weights.size(),
                                 word.empty() ? "an empty cell" : quoted_excerpt(word), max_weight);
            }
        }
    }
    return weights;
}

}  // namespace

Mask read_mask_file(const std::string& path) {
    const std::string text = plain_rows(path, read_text_file(path, max_file_bytes));
    Mask mask{{0, 0}, {}, path};
    CsvReader reader(path, text, separator_of(text));
    for (CsvRow row; reader.next(row);) {
        const std::vector<double> weights = weights_of(row, path);
        const int width = static_cast<int>(weights.size());
        if (mask.size.height > 0 && width != mask.size.width) {
            throw InputError(
                "{}: the mask is ragged: row {} has {} numbers, but the rows before it have {}",
                path, row.number, width, mask.size.width);
        }
        mask.size = {width, mask.size.height + 1};
        mask.weights.insert(mask.weights.end(), weights.begin(), weights.end());
        if (std::max(width, mask.size.height) > max_mask_side) {
            break;  // refused below
        }
    }
    if (std::ranges::all_of(mask.weights, [](double w) { return w == 0; })) {
        throw InputError("{}: the mask is empty: {}", path,
                         mask.weights.empty() ? "it holds no numbers" : "all its numbers are zero");
    }
    check_mask_size(mask.size, path);
    return mask;
}

}  // namespace stencil
