#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "common/io/input_file.hpp"

namespace warpbook {

// A whole text file. A byte-order mark is honoured, and the text is then UTF-8. Without one the
// bytes stay as they are, so a title or a comment in some older encoding does no harm. Throws
// InputError for a binary file or one over `max_bytes`.
[[nodiscard]] std::string read_text(InputFile file, std::size_t max_bytes);
[[nodiscard]] std::string read_text_file(const std::string& path, std::size_t max_bytes);

// The length in bytes of the space that `text` starts with, or 0. Tabs count, and so do the
// no-break and zero-width spaces that come with text pasted from the web.
[[nodiscard]] std::size_t leading_space(std::string_view text);

// `text` without such spaces, or line breaks, at either end.
[[nodiscard]] std::string_view trimmed(std::string_view text);

// Only the letters A to Z change.
[[nodiscard]] std::string lower_case(std::string_view text);

// A user's text made fit for a message: in quotes, short, and without control characters. If it
// holds bytes that an editor would not show as they are, a remark says so.
[[nodiscard]] std::string quoted_excerpt(std::string_view text);

}  // namespace warpbook
