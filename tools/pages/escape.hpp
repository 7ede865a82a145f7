#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "common/base/table.hpp"

namespace warpbook::pages {

// Recorded text, made to stay text on one line: it can start no tag, link, cell or region.
std::string markdown_text(std::string_view text);

// format_table, with each cell made text.
std::string markdown_table(std::vector<TableRow> rows, int text_columns);

}  // namespace warpbook::pages
