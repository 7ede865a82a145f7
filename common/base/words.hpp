#pragma once

#include <algorithm>
#include <string>
#include <vector>

namespace warpbook {

// "a,b" as {"a", "b"}. A separator at the very end starts no further item.
inline std::vector<std::string> split_list(const std::string& text, char separator = ',') {
    std::vector<std::string> items;
    for (std::size_t at = 0; at < text.size();) {
        const std::size_t end = std::min(text.find(separator, at), text.size());
        items.push_back(text.substr(at, end - at));
        at = end + 1;
    }
    return items;
}

inline std::string join_list(const std::vector<std::string>& items, const char* between = ", ") {
    std::string text;
    for (const std::string& item : items) text += (&item == items.data() ? "" : between) + item;
    return text;
}

inline bool is_among(const std::string& word, const std::vector<std::string>& words) {
    return std::find(words.begin(), words.end(), word) != words.end();
}

}  // namespace warpbook
