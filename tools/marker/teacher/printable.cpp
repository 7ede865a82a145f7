#include "tools/marker/teacher/printable.hpp"

#include <fmt/core.h>

#include <bit>

namespace warpbook::exercise {
namespace {

// The bytes in the first character of `text`, or 0 if it is malformed or not one to show.
std::size_t printable_length(std::string_view text) {
    const auto first = static_cast<unsigned char>(text[0]);
    if (first < 0x80) return first >= ' ' && first != 0x7f ? 1 : 0;

    const auto length = static_cast<std::size_t>(std::countl_one(first));
    if (length < 2 || length > 4 || length > text.size()) return 0;
    unsigned code = first & (0x7fU >> length);
    for (const char letter : text.substr(1, length - 1)) {
        const auto byte = static_cast<unsigned char>(letter);
        if ((byte & 0xc0) != 0x80) return 0;
        code = code << 6 | (byte & 0x3fU);
    }
    // Anything below these is a control character, or has a shorter spelling.
    constexpr unsigned least[] = {0, 0, 0xa0, 0x800, 0x10000};
    const bool surrogate = code >= 0xd800 && code <= 0xdfff;
    const bool barred_from_xml = code == 0xfffe || code == 0xffff || code > 0x10ffff;
    return code < least[length] || surrogate || barred_from_xml ? 0 : length;
}

std::string spell_out(std::string_view text, std::string_view kept) {
    std::string result;
    while (!text.empty()) {
        std::size_t length = kept.find(text[0]) != kept.npos ? 1 : printable_length(text);
        if (length > 0) {
            result += text.substr(0, length);
        } else {
            result += fmt::format("\\x{:02x}", static_cast<unsigned char>(text[0]));
            length = 1;
        }
        text.remove_prefix(length);
    }
    return result;
}

}  // namespace

std::string printable(std::string_view text) {
    return spell_out(text, "");
}

std::string printable_lines(std::string_view text) {
    return spell_out(text, "\n\t");
}

}  // namespace warpbook::exercise
