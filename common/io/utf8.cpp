#include "common/io/utf8.hpp"

#include <iconv.h>

#include <utility>

namespace warpbook {
namespace {

// Converts until the bytes or the room run out, or a byte is not valid. What was converted is taken
// off `bytes`, and the room that is left is returned.
std::size_t convert(std::string_view& bytes, const char* from, const char* to, void* result,
                    std::size_t room) {
    char* in = const_cast<char*>(bytes.data());
    char* out = static_cast<char*>(result);
    std::size_t unread = bytes.size();
    iconv_t converter = iconv_open(to, from);
    iconv(converter, &in, &unread, &out, &room);
    iconv_close(converter);
    bytes = {in, unread};
    return room;
}

}  // namespace

std::optional<std::string> to_utf8(std::string_view bytes, const char* encoding) {
    std::string text(2 * bytes.size(), '\0');  // two bytes of UTF-16 become at most three
    text.resize(text.size() - convert(bytes, encoding, "UTF-8", text.data(), text.size()));
    return bytes.empty() ? std::optional(std::move(text)) : std::nullopt;
}

bool is_utf8(std::string_view text) {
    return to_utf8(text, "UTF-8").has_value();
}

Letter take_letter(std::string_view& text) {
    const auto first = static_cast<unsigned char>(text[0]);
    Letter letter{first, text.substr(0, 1), first < 0x80};
    if (!letter.valid) {
        std::string_view rest = text.substr(0, 4);  // no letter is longer
        char32_t code = 0;
        // iconv also accepts numbers past the end of Unicode.
        if (convert(rest, "UTF-8", "WCHAR_T", &code, sizeof code) == 0 && code <= 0x10ffff) {
            letter = {code, text.substr(0, rest.data() - text.data())};
        }
    }
    text.remove_prefix(letter.bytes.size());
    return letter;
}

}  // namespace warpbook
