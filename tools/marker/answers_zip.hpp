#pragma once

#include <string_view>

// The zip that `submit` writes and `grade` reads. docs/teaching.md gives its format.

namespace warpbook::exercise {

// Its first entry, which holds the format's version. The others are answers/NAME.cu.
inline constexpr std::string_view answers_zip_label = "answers/.warpbook";

// A zip begins with a header of 30 bytes, and then the path of its first entry.
inline constexpr std::size_t answers_zip_start_bytes = 30 + answers_zip_label.size();

// Whether a file that begins with these bytes is such a zip, whatever it is called.
inline bool starts_answers_zip(std::string_view start) {
    return start.size() == answers_zip_start_bytes && start.starts_with("PK\3\4") &&
           start.ends_with(answers_zip_label);
}

}  // namespace warpbook::exercise
