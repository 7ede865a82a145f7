#include "tools/pages/region.hpp"

#include "tools/shared/xml.hpp"

namespace warpbook::pages {

std::string markdown_text(std::string_view text) {
    constexpr std::string_view needing_backslash = "\\`*_[]|~$#";
    std::string safe;
    for (const char letter : xml_text(text)) {
        if (needing_backslash.find(letter) != std::string_view::npos) safe += '\\';
        safe += letter == '\n' || letter == '\t' ? ' ' : letter;
    }
    return safe;
}

std::string markdown_table(std::vector<TableRow> rows, int text_columns) {
    for (TableRow& row : rows) {
        for (std::string& cell : row) cell = markdown_text(cell);
    }
    return format_table(rows, text_columns);
}

}  // namespace warpbook::pages
