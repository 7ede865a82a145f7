#include "tools/marker/teacher/printable.hpp"

#include <fmt/core.h>

#include "common/io/utf8.hpp"

namespace warpbook::exercise {
namespace {

bool is_printable(const Letter& letter) {
    const bool control = letter.code < ' ' || (letter.code >= 0x7f && letter.code < 0xa0);
    const bool barred_from_xml = letter.code == 0xfffe || letter.code == 0xffff;
    return letter.valid && !control && !barred_from_xml;
}

std::string spell_out(std::string_view text, std::string_view kept) {
    std::string result;
    while (!text.empty()) {
        const Letter letter = take_letter(text);
        if (is_printable(letter) || kept.find(letter.bytes) != kept.npos) {
            result += letter.bytes;
        } else {
            for (const unsigned char byte : letter.bytes) result += fmt::format("\\x{:02x}", byte);
        }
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
