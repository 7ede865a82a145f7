#include "tools/pages/escape.hpp"

namespace warpbook::pages {
namespace {

std::string escaped(std::string_view text, std::string_view needing_backslash) {
    std::string safe;
    for (const char letter : text) {
        if (letter == '&') {
            safe += "&amp;";
        } else if (letter == '<') {
            safe += "&lt;";
        } else if (letter == '>') {
            safe += "&gt;";
        } else if (static_cast<unsigned char>(letter) < ' ') {
            safe += ' ';
        } else {
            if (needing_backslash.find(letter) != std::string_view::npos) safe += '\\';
            safe += letter;
        }
    }
    return safe;
}

}  // namespace

std::string markdown_text(std::string_view text) {
    return escaped(text, "\\`*_[]|~$#");
}

std::string xml_text(std::string_view text) {
    return escaped(text, "");
}

std::string markdown_table(std::vector<TableRow> rows, int text_columns) {
    for (TableRow& row : rows) {
        for (std::string& cell : row) cell = markdown_text(cell);
    }
    return format_table(rows, text_columns);
}

}  // namespace warpbook::pages
