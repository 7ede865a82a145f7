#include "tools/marker/teacher/file_names.hpp"

#include <algorithm>
#include <string_view>

#include "common/io/text.hpp"

namespace warpbook::exercise {
namespace {

bool is_letter(char c) {
    return c >= 'a' && c <= 'z';
}

std::string with_dashes(std::string_view name) {
    std::string plain = lower_case(name);
    std::ranges::replace(plain, '_', '-');
    std::ranges::replace(plain, ' ', '-');
    return plain;
}

// Where `name` stands in `plain`, and is not part of a longer word; or npos.
std::size_t find_words(const std::string& plain, const std::string& name) {
    for (std::size_t at = plain.find(name); at != plain.npos; at = plain.find(name, at + 1)) {
        if ((at == 0 || !is_letter(plain[at - 1])) && !is_letter(plain[at + name.size()]))
            return at;
    }
    return plain.npos;
}

// Whether the text only tells one copy from another, as "-(1)-1", "-v2" and "-final" do, and so
// is not the name or the number of a student.
bool only_marks_a_copy(std::string text) {
    for (const std::string_view word : {"final", "copy", "new", "old", "fixed", "副本", "-v"}) {
        for (std::size_t at = 0; (at = text.find(word)) != text.npos;)
            text.replace(at, word.size(), "-");
    }
    const bool has_long_number = std::search_n(text.begin(), text.end(), 3, 0, [](char c, int) {
                                     return c >= '0' && c <= '9';
                                 }) != text.end();
    return !has_long_number && text.find_first_not_of("-().0123456789") == text.npos;
}

}  // namespace

std::optional<std::string> answer_stem(const std::string& name) {
    const std::string lower = lower_case(name);
    const std::size_t cu = lower.rfind(".cu");
    if (cu == lower.npos) return std::nullopt;
    // A second upload of NAME.cu.txt becomes NAME.cu-1.txt, and a second download NAME.cu (1).txt.
    std::string after = lower.substr(cu + 3);
    std::erase_if(after, [](char c) {
        return std::string_view("-() 0123456789").find(c) != std::string_view::npos;
    });
    if (cu + 3 < lower.size() && after != ".txt") return std::nullopt;
    return answer_stem(name.substr(0, cu)).value_or(name.substr(0, cu));
}

NameMeaning read_file_name(const std::string& stem, const std::vector<Exercise>& catalogue) {
    const std::string plain = with_dashes(stem);
    NameMeaning best{.student = stem};
    for (const Exercise& exercise : catalogue) {
        const std::string& name = exercise.name;
        const std::size_t at = find_words(plain, with_dashes(name));
        // The longest wins, since one exercise's name may be part of another's.
        if (at == plain.npos || name.size() <= best.exercise.size()) continue;
        const std::string before = stem.substr(0, at > 0 ? at - 1 : 0);
        best = {name, only_marks_a_copy(plain.substr(at + name.size())) ? before : stem,
                lower_case(stem) == name};
    }
    return best;
}

}  // namespace warpbook::exercise
