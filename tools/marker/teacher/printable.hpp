#pragma once

#include <string>
#include <string_view>

namespace warpbook::exercise {

// Valid UTF-8 that is safe in a terminal, in XML and in JSON. Control characters and stray bytes
// are spelled as \xNN rather than dropped, so that two students' names stay apart.
std::string printable(std::string_view text);

// The same, but line breaks and tabs are kept.
std::string printable_lines(std::string_view text);

}  // namespace warpbook::exercise
