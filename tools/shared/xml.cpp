#include "tools/shared/xml.hpp"

namespace warpbook {

std::string xml_text(std::string_view text) {
    std::string xml;
    for (const char letter : text) {
        const bool forbidden =
            static_cast<unsigned char>(letter) < ' ' && letter != '\n' && letter != '\t';
        xml += letter == '&'   ? "&amp;"
               : letter == '<' ? "&lt;"
               : letter == '>' ? "&gt;"
               : letter == '"' ? "&quot;"
                               : std::string(1, forbidden ? ' ' : letter);
    }
    return xml;
}

}  // namespace warpbook
