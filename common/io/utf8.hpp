#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace warpbook {

// Empty if the bytes are not valid in that encoding, which is named as in "UTF-16LE".
[[nodiscard]] std::optional<std::string> to_utf8(std::string_view bytes, const char* encoding);

[[nodiscard]] bool is_utf8(std::string_view text);

struct Letter {
    char32_t code = 0;  // its number in Unicode
    std::string_view bytes;
    bool valid = true;
};

// Takes one letter off the front of `text`, which must not be empty. A byte that is not UTF-8 comes
// alone and is not valid; its code is the byte itself, as in Latin-1.
Letter take_letter(std::string_view& text);

}  // namespace warpbook
