#pragma once

#include <string>
#include <string_view>

namespace warpbook {

// Text that stays text in XML or HTML, between tags or in an attribute's double quotes. Line breaks
// and tabs are kept. Other control characters, which XML forbids, become spaces.
std::string xml_text(std::string_view text);

}  // namespace warpbook
