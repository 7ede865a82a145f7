#include "common/ladder/option.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <optional>

#include "common/base/error.hpp"
#include "common/base/text.hpp"
#include "common/io/input_file.hpp"

namespace warpbook {
namespace {

// Stricter than CLI11's own conversion, which reads "010" as eight.
template <class Number>
std::optional<Number> parse_number(const std::string& text) {
    Number number{};
    const char* end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data(), end, number);
    return error == std::errc{} && stop == end ? std::optional(number) : std::nullopt;
}

template <class Real>
Real parse_finite(const std::string& text) {
    const std::optional<Real> number = parse_number<Real>(text);
    if (!number || !std::isfinite(*number)) {
        throw InputError("'{}' is not a finite number, such as 0.25", text);
    }
    return *number;
}

std::string parse_text(const std::string& text) {
    if (text.empty()) {
        throw InputError("the value is empty");
    }
    return text;
}

// Noted now, so that an output of the same name is refused before any work is done.
std::string parse_input_path(const std::string& path) {
    note_input(parse_text(path));
    return path;
}

}  // namespace

float parse_float(const std::string& text) {
    return parse_finite<float>(text);
}

double parse_double(const std::string& text) {
    return parse_finite<double>(text);
}

std::uint64_t parse_seed(const std::string& text) {
    const auto number = parse_number<std::uint64_t>(text);
    if (!number) {
        throw InputError("'{}' is not a whole number from 0 to 2^64 - 1", text);
    }
    return *number;
}

Option<bool> flag_option(const char* name, const char* help) {
    return {{name, help, nullptr}};
}

Option<int> integer_option(const char* usage, int low, int high, const char* help) {
    const auto parse = [low, high](const std::string& text) {
        const std::optional<int> number = parse_number<int>(text);
        if (!number || *number < low || *number > high) {
            throw InputError("'{}' is not a whole number from {} to {}", text, low, high);
        }
        return *number;
    };
    return {{usage, help, parse}};
}

Option<std::string> text_option(const char* usage, const char* help) {
    return parsed_option(usage, parse_text, help);
}

Option<std::string> file_option(const char* usage, const char* help) {
    return parsed_option(usage, parse_input_path, help).is_about(About::file);
}

Option<std::string> choice_option(const char* usage, const std::vector<std::string>& names,
                                  const char* help) {
    const auto parse = [names](const std::string& text) {
        if (std::ranges::find(names, text) == names.end()) {
            throw InputError("'{}' is not one of: {}", text, listed(names));
        }
        return text;
    };
    return {{usage, fmt::format("{}: {}", help, listed(names)), parse}};
}

}  // namespace warpbook
