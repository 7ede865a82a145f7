#pragma once

#include <cctype>
#include <filesystem>
#include <sstream>
#include <string>

#include "tests/support/process.hpp"

// Whether some heading of the page gets this name on GitHub.
inline bool has_anchor(const std::filesystem::path& page, const std::string& anchor) {
    std::istringstream text(read_whole_file(page));
    for (std::string line; std::getline(text, line);) {
        if (!line.starts_with('#')) continue;
        std::string name;
        for (const unsigned char letter : line.substr(line.find(' ') + 1)) {
            if (letter == ' ' || letter == '-') name += '-';
            if (std::isalnum(letter) || letter == '_') name += std::tolower(letter);
        }
        if (name == anchor) return true;
    }
    return false;
}

// The links of a Markdown page that lead nowhere, a line each.
inline std::string broken_links(const std::filesystem::path& page) {
    std::string broken;
    std::istringstream text(read_whole_file(page));
    bool in_code = false;
    for (std::string line; std::getline(text, line);) {
        if (line.starts_with("```")) in_code = !in_code;
        for (auto at = line.find("]("); !in_code && at != line.npos; at = line.find("](", at + 1)) {
            const std::string link = line.substr(at + 2, line.find(')', at) - at - 2);
            if (link.find("://") != link.npos) continue;
            const std::size_t mark = link.find('#');
            const std::filesystem::path file =
                mark == 0 ? page : page.parent_path() / link.substr(0, mark);
            if (std::filesystem::exists(file) &&
                (mark == link.npos || has_anchor(file, link.substr(mark + 1)))) {
                continue;
            }
            broken += link + '\n';
        }
    }
    return broken;
}
