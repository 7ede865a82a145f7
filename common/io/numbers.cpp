#include "common/io/numbers.hpp"

#include <charconv>
#include <limits>
#include <string>

#include "common/io/text.hpp"

namespace warpbook {
namespace {

bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

bool accept(std::string_view& text, std::string_view token) {
    if (!text.starts_with(token)) return false;
    text.remove_prefix(token.size());
    return true;
}

// Takes a sign if there is one; true for a minus. Word processors turn a minus into a dash.
bool take_sign(std::string_view& text) {
    if (text.empty() || is_digit(text[0]) || accept(text, "+")) return false;
    return accept(text, "-") || accept(text, "\u2212") || accept(text, "\u2013");
}

std::size_t count_digits(std::string_view text) {
    std::size_t count = 0;
    while (count < text.size() && is_digit(text[count])) ++count;
    return count;
}

std::size_t take_digits(std::string_view& text, std::string& plain) {
    const std::size_t count = count_digits(text);
    plain += text.substr(0, count);
    text.remove_prefix(count);
    return count;
}

// The length of the thousands mark that `text` starts with, if exactly three digits follow it.
std::size_t group_mark_length(std::string_view text) {
    if (text.empty() || text[0] == '\t') return 0;
    std::size_t length = leading_space(text);
    if (text[0] == '.' || text[0] == ',' || text[0] == '\'') length = 1;
    if (text.starts_with("\u2019")) length = 3;
    return length > 0 && count_digits(text.substr(length)) == 3 ? length : 0;
}

// Takes the ",234,567" of "1,234,567.8". A lone ",234" stays, to be read as decimals.
void take_groups(std::string_view& text, char known_group_mark, std::string& plain,
                 WrittenNumber& number) {
    const std::string_view mark = text.substr(0, group_mark_length(text));
    if (mark == "." || mark == ",") {
        const std::string_view after = text.substr(4);
        if (!after.starts_with('.') && !after.starts_with(',')) {
            if (!after.empty()) return;  // nobody groups the digits of 1.234e5
            number.ambiguous = mark[0] != known_group_mark;
            if (number.ambiguous) return;
        }
        number.group_mark = mark[0];
    }
    while (!mark.empty() && text.starts_with(mark) && group_mark_length(text) > 0) {
        text.remove_prefix(mark.size());
        take_digits(text, plain);
    }
}

}  // namespace

std::optional<WrittenNumber> parse_number(std::string_view text, char known_group_mark) {
    accept(text, "'");  // a spreadsheet's mark for a number kept as text
    if (text.size() > 3 && text.starts_with("=\"") && text.ends_with('"')) {
        text = text.substr(2, text.size() - 3);
    }
    const bool bracketed = text.starts_with('(') && text.ends_with(')');  // an accountant's minus
    if (bracketed) text = text.substr(1, text.size() - 2);
    const bool negative = bracketed || take_sign(text);
    const bool percent = text.ends_with('%');
    if (percent) text = trimmed(text.substr(0, text.size() - 1));

    WrittenNumber number;
    std::string plain;  // the same number as C would write it
    const std::size_t leading = take_digits(text, plain);
    if (leading >= 1 && leading <= 3 && plain[0] != '0') {
        take_groups(text, known_group_mark, plain, number);
    }
    if (text.starts_with('.') || text.starts_with(',')) {
        if (text[0] == number.group_mark) return std::nullopt;
        number.decimal_mark = text[0];
        text.remove_prefix(1);
        plain += '.';
        take_digits(text, plain);
    }
    bool tiny = plain.starts_with("0.");
    if (accept(text, "e") || accept(text, "E")) {
        tiny = take_sign(text);
        plain += tiny ? "e-" : "e";
        take_digits(text, plain);
    }

    const char* const end = plain.data() + plain.size();
    const auto [stop, error] = std::from_chars(plain.data(), end, number.value);
    if (!text.empty() || stop != end || error == std::errc::invalid_argument) return std::nullopt;
    if (error == std::errc::result_out_of_range) {
        number.value = tiny ? 0 : std::numeric_limits<double>::infinity();
    }
    if (percent) number.value /= 100;
    if (negative) number.value = -number.value;
    return number;
}

}  // namespace warpbook
