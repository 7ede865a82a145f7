#include "common/io/text.hpp"

#include <fmt/core.h>

#include <optional>
#include <utility>

#include "common/io/utf8.hpp"

namespace warpbook {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view utf8_mark = "\ufeff";
constexpr std::string_view wide_spaces[] = {"\u00a0", "\u2007", "\u2009", "\u200b",
                                            "\u202f", "\u3000", utf8_mark};

bool is_ascii(char letter) {
    return static_cast<unsigned char>(letter) < 0x80;
}

// UTF-32's marks come first, because one of them starts like UTF-16's.
constexpr std::pair<std::string_view, const char*> byte_order_marks[] = {
    {"\xff\xfe\0\0"sv, "UTF-32LE"},
    {"\0\0\xfe\xff"sv, "UTF-32BE"},
    {"\xff\xfe", "UTF-16LE"},
    {"\xfe\xff", "UTF-16BE"}};

bool is_blank(char letter) {
    return letter == ' ' || letter == '\t' || letter == '\r' || letter == '\n';
}

std::size_t trailing_space(std::string_view text) {
    if (text.empty()) return 0;
    if (is_ascii(text.back())) return is_blank(text.back()) ? 1 : 0;
    for (const std::string_view space : wide_spaces) {
        if (text.ends_with(space)) return space.size();
    }
    return 0;
}

}  // namespace

std::string read_text(InputFile file, std::size_t max_bytes) {
    std::string text = file.read_all(max_bytes);
    if (text.starts_with("PK\x03\x04") || text.starts_with("\xd0\xcf\x11\xe0")) {
        file.refuse("it is a workbook, a document or an archive; save it as CSV or plain text");
    }
    for (const auto& [mark, encoding] : byte_order_marks) {
        if (!text.starts_with(mark)) continue;
        std::optional<std::string> converted = to_utf8(text, encoding);
        if (!converted) file.refuse(fmt::format("it starts as {}, but is damaged", encoding));
        text = std::move(*converted);
    }
    if (text.starts_with(utf8_mark)) text.erase(0, utf8_mark.size());
    if (text.find('\0') != std::string::npos) {
        file.refuse(
            "it holds zero bytes, so it is not a text file, or is UTF-16 or UTF-32 without a "
            "byte-order mark; save it as UTF-8");
    }
    return text;
}

std::string read_text_file(const std::string& path, std::size_t max_bytes) {
    return read_text(InputFile(path), max_bytes);
}

std::size_t leading_space(std::string_view text) {
    if (text.empty()) return 0;
    if (is_ascii(text[0])) return text[0] == ' ' || text[0] == '\t' ? 1 : 0;
    for (const std::string_view space : wide_spaces) {
        if (text.starts_with(space)) return space.size();
    }
    return 0;
}

std::string_view trimmed(std::string_view text) {
    while (const std::size_t length = trailing_space(text)) text.remove_suffix(length);
    while (!text.empty()) {
        const std::size_t length = is_blank(text[0]) ? 1 : leading_space(text);
        if (length == 0) break;
        text.remove_prefix(length);
    }
    return text;
}

std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) {
        if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
    }
    return lower;
}

std::string quoted_excerpt(std::string_view text) {
    constexpr std::size_t most_bytes = 60;
    std::size_t length = 0;  // of the whole letters that fit
    for (std::string_view rest = text; !rest.empty();) {
        const std::size_t longer = length + take_letter(rest).bytes.size();
        if (longer > most_bytes) break;
        length = longer;
    }
    const bool readable = is_utf8(text);
    std::string excerpt = "'";
    for (const char letter : text.substr(0, length)) {
        const auto byte = static_cast<unsigned char>(letter);
        if (is_blank(letter)) {
            excerpt += ' ';
        } else if (byte < ' ' || (!readable && !is_ascii(letter))) {
            excerpt += fmt::format("\\x{:02x}", byte);
        } else {
            excerpt += letter;
        }
    }
    excerpt += length < text.size() ? "...'" : "'";
    if (!readable) return excerpt + " (which is not UTF-8; save the file as UTF-8)";
    return text.ends_with('\x1a') ? excerpt + " (an end-of-file byte from DOS; delete it)"
                                  : excerpt;
}

}  // namespace warpbook
