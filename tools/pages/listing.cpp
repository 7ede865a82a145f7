// Listings: a marked part of a real source file, with the lines that matter highlighted.

#include <fmt/core.h>

#include <algorithm>

#include "common/base/error.hpp"
#include "common/io/text.hpp"
#include "tools/pages/kinds.hpp"

namespace warpbook::pages {
namespace {

using SourceLines = std::vector<std::string>;

constexpr const char* usage = "listing: FILE NAME [against=FILE:NAME] [mark=TEXT|...]";
constexpr std::size_t max_source_bytes = 1 << 20;
constexpr std::size_t max_lines = 1000;

// The NAME of "// [NAME]", or the /NAME of "// [/NAME]". Empty for any other line.
std::string_view marker_of(std::string_view line) {
    line = trimmed(line);
    if (!line.starts_with("// [") || !line.ends_with(']')) return {};
    const std::string_view name = line.substr(4, line.size() - 5);
    const auto is_letter = [](char letter) {
        return letter == '-' || (letter >= 'a' && letter <= 'z') ||
               (letter >= 'A' && letter <= 'Z') || (letter >= '0' && letter <= '9');
    };
    const bool plain = std::all_of(name.begin() + name.starts_with('/'), name.end(), is_letter);
    return plain ? name : std::string_view();
}

// Without empty lines at the ends, spaces after the lines, or the indent that they share.
SourceLines tidied(SourceLines lines) {
    std::size_t indent = std::string::npos;
    for (std::string& line : lines) {
        line.erase(line.find_last_not_of(" \t\r") + 1);
        indent = std::min(indent, line.find_first_not_of(" \t"));
    }
    for (std::string& line : lines) line.erase(0, indent);
    while (!lines.empty() && lines.back().empty()) lines.pop_back();
    while (!lines.empty() && lines.front().empty()) lines.erase(lines.begin());
    return lines;
}

SourceLines read_part(const std::string& root, const std::string& file, const std::string& name) {
    if (file.starts_with('/') || ('/' + file).find("/../") != std::string::npos) {
        throw InputError("name '{}' by its path within the course", file);
    }
    const std::string text = read_text_file(root + '/' + file, max_source_bytes);
    SourceLines lines;
    int opened = 0;
    int closed = 0;
    for (std::string& line : split_list(text, '\n')) {
        const std::string_view marker = marker_of(line);
        if (marker == name) ++opened;
        if (marker == '/' + name && opened > 0) ++closed;
        if (marker.empty() && opened > closed) lines.push_back(std::move(line));
    }
    if (opened != 1 || closed != 1) {
        throw InputError("{0} must have one line // [{1}], and then one // [/{1}]", file, name);
    }
    lines = tidied(std::move(lines));
    if (lines.empty() || lines.size() > max_lines) {
        throw InputError("[{}] in {} must have 1 to {} lines", name, file, max_lines);
    }
    return lines;
}

// The lines outside a longest common subsequence. A line that is only indented anew is the same.
std::vector<bool> changed_lines(const SourceLines& now, const SourceLines& before) {
    const auto same = [&](std::size_t i, std::size_t j) {
        return !now[i].empty() && trimmed(now[i]) == trimmed(before[j]);
    };
    // What now[i...] and before[j...] have in common.
    std::vector common(now.size() + 1, std::vector<int>(before.size() + 1));
    for (std::size_t i = now.size(); i-- > 0;) {
        for (std::size_t j = before.size(); j-- > 0;) {
            common[i][j] = same(i, j) ? common[i + 1][j + 1] + 1
                                      : std::max(common[i + 1][j], common[i][j + 1]);
        }
    }
    std::vector<bool> changed(now.size());
    for (std::size_t i = 0, j = 0; i < now.size();) {
        if (j < before.size() && same(i, j)) {
            ++i;
            ++j;
        } else if (j < before.size() && common[i][j + 1] > common[i + 1][j]) {
            ++j;
        } else {
            changed[i] = !now[i].empty();
            ++i;
        }
    }
    return changed;
}

std::vector<bool> highlighted_lines(const Region& region, const std::string& root,
                                    const SourceLines& lines) {
    std::vector<bool> highlighted(lines.size());
    if (region.options.contains("against")) {
        const std::vector<std::string> other = split_list(region.option("against"), ':');
        if (other.size() != 2) throw InputError("write this region as: {}", usage);
        highlighted = changed_lines(lines, read_part(root, other[0], other[1]));
    }
    for (const std::string& text : split_list(region.option("mark"), '|')) {
        if (text.empty()) continue;
        bool found = false;
        for (std::size_t i = 0; i < lines.size(); ++i) {
            if (lines[i].find(text) != std::string::npos) highlighted[i] = found = true;
        }
        // Or an edit of the source would lose the highlight, and nobody would know.
        if (!found) throw InputError("no line of this listing holds " + quoted_excerpt(text));
    }
    return highlighted;
}

// " {3,5-7}", or nothing.
std::string ranges_of(const std::vector<bool>& highlighted) {
    std::string ranges;
    for (std::size_t i = 0; i < highlighted.size(); ++i) {
        if (!highlighted[i]) continue;
        const std::size_t first = i;
        while (i + 1 < highlighted.size() && highlighted[i + 1]) ++i;
        ranges += i == first ? fmt::format(",{}", i + 1) : fmt::format(",{}-{}", first + 1, i + 1);
    }
    return ranges.empty() ? "" : " {" + ranges.substr(1) + '}';
}

}  // namespace

std::string render_listing(const Region& region, Context& context) {
    region.expect(2, 2, {"against", "mark"}, usage);
    const SourceLines lines = read_part(context.root, region.words[0], region.words[1]);
    std::string code;
    for (const std::string& line : lines) code += line + '\n';
    std::string fence = "```";
    while (code.find(fence) != std::string::npos) fence += '`';
    return fmt::format("{0}cpp{1}\n{2}{0}\n", fence,
                       ranges_of(highlighted_lines(region, context.root, lines)), code);
}

}  // namespace warpbook::pages
