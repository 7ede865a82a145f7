#include "text.hpp"

#include <unistd.h>

#include <bit>
#include <climits>

#include "../translator/files.hpp"

namespace warpsim::report {
namespace {

constexpr Character replacement = {0xfffd, "\xef\xbf\xbd"};
constexpr std::size_t tab_width = 4;

bool is_control(char32_t code) {
    const bool reorders_text =
        (code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
    return code < 0x20 || (code >= 0x7f && code <= 0x9f) || reorders_text;
}

// Like the compiler, this ends a line at LF, CR LF or a lone CR.
std::vector<std::string> split_lines(std::string_view text) {
    std::vector<std::string> lines;
    while (!text.empty()) {
        const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
        lines.emplace_back(line);
        text.remove_prefix(line.size());
        text.remove_prefix(text.starts_with("\r\n") ? 2 : text.empty() ? 0 : 1);
    }
    return lines;
}

}  // namespace

Character take_character(std::string_view& text) {
    const auto first = static_cast<unsigned char>(text[0]);
    const std::size_t length = first < 0x80 ? 1 : std::countl_one(first);
    bool valid = first < 0x80 || (length >= 2 && length <= 4 && length <= text.size());
    char32_t code = first < 0x80 ? first : first & (0x7fU >> length);
    for (std::size_t i = 1; valid && i < length; ++i) {
        valid = (text[i] & 0xc0) == 0x80;
        code = code << 6 | (text[i] & 0x3f);
    }
    constexpr char32_t least_code[] = {0, 0, 0x80, 0x800, 0x10000};
    if (!valid || code < least_code[length] || code > 0x10ffff ||
        (code >= 0xd800 && code <= 0xdfff)) {
        text.remove_prefix(1);
        return replacement;
    }
    const Character character = {code, text.substr(0, length)};
    text.remove_prefix(length);
    return character;
}

std::string printable(std::string_view text) {
    std::string result;
    for (std::size_t column = 0; !text.empty();) {
        const Character character = take_character(text);
        if (character.code == '\t') {
            const std::size_t spaces = tab_width - column % tab_width;
            result.append(spaces, ' ');
            column += spaces;
        } else {
            result += is_control(character.code) ? replacement.bytes : character.bytes;
            ++column;
        }
    }
    return result;
}

std::size_t width_of(std::string_view text) {
    std::size_t width = 0;
    for (; !text.empty(); ++width) {
        take_character(text);
    }
    return width;
}

std::string shortened(std::string_view text, std::size_t width) {
    if (width_of(text) <= width) {
        return std::string(text);
    }
    std::string result;
    for (std::size_t column = 3; column < width; ++column) {
        result += take_character(text).bytes;
    }
    return result + "...";
}

std::vector<std::string> wrapped(std::string_view text, std::size_t width) {
    std::vector<std::string> lines;
    while (!text.empty()) {
        // Coordinates, such as (5, 2), stay on one line.
        const bool is_place = text.size() > 1 && text[0] == '(' && text[1] >= '0' && text[1] <= '9';
        const std::string_view word = text.substr(0, text.find(' ', is_place ? text.find(')') : 0));
        text.remove_prefix(word.size() < text.size() ? word.size() + 1 : word.size());
        if (lines.empty() || width_of(lines.back()) + 1 + width_of(word) > width) {
            lines.emplace_back(word);
        } else {
            lines.back().append(" ").append(word);
        }
    }
    return lines;
}

std::string number(std::uint64_t value) {
    std::string digits = std::to_string(value);
    for (std::size_t place = digits.size(); value > 9999 && place > 3; place -= 3) {
        digits.insert(place - 3, 1, ',');
    }
    return digits;
}

std::string counted(std::uint64_t value, const std::string& noun) {
    const char* plural = noun.ends_with("ch") || noun.ends_with('s') ? "es" : "s";
    return number(value) + " " + noun + (value == 1 ? "" : plural);
}

std::string shape(const Extent& extent) {
    std::string text = std::to_string(extent[0]);
    if (extent[1] > 1 || extent[2] > 1) {
        text += "x" + std::to_string(extent[1]);
    }
    return extent[2] > 1 ? text + "x" + std::to_string(extent[2]) : text;
}

std::string short_path(const std::string& path) {
    char folder[PATH_MAX];
    if (getcwd(folder, sizeof folder) == nullptr) {
        return printable(path);
    }
    const std::string prefix = std::string(folder) + "/";
    return printable(path.starts_with(prefix) ? path.substr(prefix.size()) : path);
}

const std::vector<std::string>& Sources::lines_of(const std::string& file) {
    const auto [entry, is_new] = files_.try_emplace(file);
    if (is_new) {
        try {
            entry->second = split_lines(read_source(file));
        } catch (const InputError&) {
            return entry->second;
        }
    }
    return entry->second;
}

std::string Sources::line(const std::string& file, int line_number) {
    const std::vector<std::string>& lines = lines_of(file);
    if (line_number < 1 || static_cast<std::size_t>(line_number) > lines.size()) {
        return "";
    }
    std::string text = printable(lines[line_number - 1]);
    text.erase(text.find_last_not_of(' ') + 1);
    return text.erase(0, text.find_first_not_of(' '));
}

}  // namespace warpsim::report
