#include "tools/marker/teacher/handout_pages.hpp"

#include <algorithm>
#include <map>
#include <string>
#include <string_view>

#include "common/base/system.hpp"
#include "common/base/text.hpp"
#include "common/io/output_file.hpp"
#include "common/io/text.hpp"
#include "tools/marker/files.hpp"

namespace warpbook::exercise {
namespace {

namespace fs = std::filesystem;

// In a deck, every comment is a note but for Marp's settings and the marks of generated regions.
bool is_speaker_note(std::string_view comment) {
    comment = trimmed(comment);
    if (comment == "end") return false;
    const std::size_t colon = comment.find(':');
    if (colon == comment.npos || comment.find('\n') != comment.npos) return true;
    const std::size_t start = comment.starts_with('_') ? 1 : 0;
    return !contains({"class", "paginate", "header", "footer", "color", "backgroundColor", "figure",
                      "listing", "results", "output", "count"},
                     std::string(comment.substr(start, colon - start)));
}

std::string without_notes(std::string deck) {
    for (std::size_t at = 0; (at = deck.find("<!--", at)) != deck.npos;) {
        const std::size_t close = std::min(deck.find("-->", at), deck.size());
        if (!is_speaker_note(std::string_view(deck).substr(at + 4, close - at - 4))) {
            at = close;
            continue;
        }
        deck.erase(at, close + 3 - at);
        if (at > 0 && deck.compare(at - 1, 3, "\n\n\n") == 0) deck.erase(at, 2);
    }
    return deck;
}

// The [ that goes with this ], or npos.
std::size_t opening_bracket(const std::string& text, std::size_t closing) {
    int depth = 0;
    for (std::size_t at = closing + 1; at-- > 0;) {
        depth += text[at] == ']' ? 1 : text[at] == '[' ? -1 : 0;
        if (depth == 0) return at;
    }
    return text.npos;
}

class LinkMender {
public:
    explicit LinkMender(const CourseFiles& files) {
        for (const auto& [place, source] : files) places_[fs::canonical(source)] = place;
    }

    // Only a link to something that exists is touched, so code such as f[0](x) stays as it is.
    [[nodiscard]] std::string mended(std::string text, const fs::path& place,
                                     const fs::path& source) const {
        for (std::size_t at = 0; (at = text.find("](", at)) != text.npos; ++at) {
            const std::size_t open = opening_bracket(text, at);
            const std::size_t close = text.find(')', at);
            if (open == text.npos || close == text.npos) continue;
            const std::string path = text.substr(at + 2, text.find_first_of("#) ", at) - at - 2);
            std::error_code missing;
            const fs::path target = fs::canonical(source.parent_path() / path, missing);
            if (path.empty() || missing) continue;
            if (const auto found = places_.find(target); found != places_.end()) {
                if (found->second == (place.parent_path() / path).lexically_normal()) continue;
                text.replace(at + 2, path.size(),
                             ("/" / found->second).lexically_relative("/" / place.parent_path()));
            } else if (!holds_some_of(target)) {
                if (place.filename() == "task.md") {
                    warn(source.string() + " links to " + path + ", which a handout does not hold");
                }
                text.erase(at, close + 1 - at);
                const std::size_t marks = open > 0 && text[open - 1] == '!' ? 2 : 1;
                text.erase(open + 1 - marks, marks);
                at -= marks + 1;
            }
        }
        return text;
    }

private:
    [[nodiscard]] bool holds_some_of(const fs::path& folder) const {
        const auto next = places_.lower_bound(folder);
        return next != places_.end() && next->first.string().starts_with(folder.string() + "/");
    }

    std::map<fs::path, fs::path> places_;  // by where each file is now
};

}  // namespace

void fit_pages(const CourseFiles& files, const fs::path& copy) {
    const LinkMender mender(files);
    for (const auto& [place, source] : files) {
        if (place.extension() != ".md") continue;
        const std::string before = contents_of(source);
        const std::string text = mender.mended(
            *place.begin() == "slides" ? without_notes(before) : before, place, source);
        if (text != before) write_text_file(copy / place, text, Writing::update);
    }
}

}  // namespace warpbook::exercise
