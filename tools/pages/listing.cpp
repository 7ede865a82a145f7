// Listings: a part of a real source file, with the lines that matter highlighted, or as a diff.

#include <fmt/core.h>

#include <algorithm>

#include "common/base/error.hpp"
#include "common/io/text.hpp"
#include "tools/pages/excerpt.hpp"
#include "tools/pages/kinds.hpp"

namespace warpbook::pages {
namespace {

constexpr const char* listing_usage =
    "listing: FILE [NAME] [from=TEXT] [to=TEXT] [lines=N] [only=TEXT|...] [mark=TEXT|...] "
    "[against=FILE:NAME] [diff=FILE:NAME] [context=N]";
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

Lines marked_part(const Lines& source, const std::string& file, const std::string& name) {
    Lines lines;
    int opened = 0;
    int closed = 0;
    for (const std::string& line : source) {
        if (marker_of(line) == name) ++opened;
        if (marker_of(line) == '/' + name && opened > 0) ++closed;
        if (opened > closed) lines.push_back(line);
    }
    if (opened != 1 || closed != 1) {
        throw InputError("{0} must have one line // [{1}], and then one // [/{1}]", file, name);
    }
    return lines;
}

// clang-format starts a function and its closing brace at the margin, so no parser is needed.
Lines function_part(const Lines& source, const std::string& file, const std::string& name) {
    const auto is_head = [&](const std::string& line) {
        return line.find_first_not_of(" \t/#") == 0 && line.find(' ' + name + '(') != line.npos;
    };
    auto first = std::ranges::find_if(source, is_head);
    const auto last = std::find_if(first, source.end(),
                                   [](const std::string& line) { return line.starts_with('}'); });
    if (last == source.end() || std::ranges::count_if(source, is_head) != 1) {
        throw InputError("{} must have one function called {}", file, name);
    }
    if (first != source.begin() && (first - 1)->starts_with("template")) --first;
    return {first, last + 1};
}

// The whole file, the function NAME(), or the part that is marked NAME.
Lines read_part(const std::string& root, const std::string& file, const std::string& name) {
    if (file.starts_with('/') || ('/' + file).find("/../") != std::string::npos) {
        throw InputError("name '{}' by its path within the course", file);
    }
    Lines lines = split_list(read_text_file(root + '/' + file, max_source_bytes), '\n');
    if (name.ends_with("()")) {
        lines = function_part(lines, file, name.substr(0, name.size() - 2));
    } else if (!name.empty()) {
        lines = marked_part(lines, file, name);
    }
    std::erase_if(lines, [](const std::string& line) { return !marker_of(line).empty(); });
    lines = tidied(std::move(lines));
    if (lines.empty() || lines.size() > max_lines) {
        throw InputError("[{}] in {} must have 1 to {} lines", name, file, max_lines);
    }
    return lines;
}

std::vector<std::string> file_and_name(const Region& region, const char* key) {
    std::vector<std::string> both = split_list(region.option(key), ':');
    if (both.size() != 2) throw InputError("write this region as: {}", listing_usage);
    return both;
}

// Both texts in one, each line after a '-' if it has gone, a '+' if it is new, and else a space.
// What stays is a longest common subsequence. A line that is only indented anew is the same.
Lines merged(const Lines& before, const Lines& now) {
    const auto same = [&](std::size_t i, std::size_t j) {
        return i < now.size() && j < before.size() && trimmed(now[i]) == trimmed(before[j]);
    };
    // What now[i...] and before[j...] have in common. An empty line counts for little.
    std::vector common(now.size() + 1, std::vector<int>(before.size() + 1));
    const auto with_both = [&](std::size_t i, std::size_t j) {
        return same(i, j) ? common[i + 1][j + 1] + (now[i].empty() ? 1 : 10) : -1;
    };
    for (std::size_t i = now.size(); i-- > 0;) {
        for (std::size_t j = before.size(); j-- > 0;) {
            common[i][j] = std::max({with_both(i, j), common[i + 1][j], common[i][j + 1]});
        }
    }
    Lines lines;
    for (std::size_t i = 0, j = 0; i < now.size() || j < before.size();) {
        if (with_both(i, j) == common[i][j]) {
            lines.push_back(' ' + now[i++]);
            ++j;
        } else if (j < before.size() && common[i][j + 1] == common[i][j]) {
            lines.push_back('-' + before[j++]);
        } else {
            lines.push_back('+' + now[i++]);
        }
    }
    return lines;
}

// A function's name, or a file's if the two parts are in different files.
std::string heading(const std::vector<std::string>& part, const std::vector<std::string>& other) {
    return part[0] == other[0] ? part[1] : part[0].substr(part[0].rfind('/') + 1);
}

std::string as_diff(const Region& region, const std::string& root,
                    const std::vector<std::string>& now) {
    const std::vector<std::string> old = file_and_name(region, "diff");
    Lines lines = merged(read_part(root, old[0], old[1]), read_part(root, now[0], now[1]));
    lines = excerpt(lines, region, " ...");
    const bool is_cut = region.options.contains("context");
    const std::size_t reach = is_cut ? region.number("context") : lines.size();
    std::vector<bool> near_a_change(lines.size());
    for (std::size_t i = 0; i < lines.size(); ++i) {
        if (lines[i].starts_with(' ')) continue;
        for (std::size_t j = i - std::min(i, reach); j < lines.size() && j <= i + reach; ++j) {
            near_a_change[j] = true;
        }
    }
    lines = tidied(with_gaps(lines, near_a_change, " ..."), 1);
    if (lines.empty()) throw InputError("these lines are the same in both parts");
    lines.insert(lines.begin(), {"--- " + heading(old, now), "+++ " + heading(now, old)});
    return fenced("diff", lines);
}

std::vector<bool> highlighted_lines(const Region& region, const std::string& root,
                                    const Lines& lines) {
    std::vector<bool> highlighted = lines_holding(lines, region.option("mark"));
    if (!region.options.contains("against")) return highlighted;
    const std::vector<std::string> old = file_and_name(region, "against");
    std::size_t place = 0;
    for (const std::string& line : merged(read_part(root, old[0], old[1]), lines)) {
        if (line.starts_with('+') && line != "+" && line != "+...") highlighted[place] = true;
        if (!line.starts_with('-')) ++place;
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
    std::vector<std::string> part = region.words;
    part.resize(2);
    if (region.options.contains("diff")) {
        region.expect(2, 2, {"from", "to", "lines", "only", "diff", "context"}, listing_usage);
        return as_diff(region, context.root, part);
    }
    region.expect(1, 2, {"from", "to", "lines", "only", "against", "mark"}, listing_usage);
    const Lines lines = tidied(excerpt(read_part(context.root, part[0], part[1]), region, "..."));
    return fenced("cpp" + ranges_of(highlighted_lines(region, context.root, lines)), lines);
}

}  // namespace warpbook::pages
