#include "source.hpp"

#include <algorithm>
#include <map>

namespace warpsim {

Source::Source(std::string path, std::string text)
    : path_(std::move(path)), text_(std::move(text)), tokens_(tokenize(text_)) {}

const Token& Source::operator[](int index) const {
    static const Token none;
    return index >= 0 && index < size() ? tokens_[index] : none;
}

bool Source::together(int a, int b) const {
    return std::min(a, b) >= 0 && std::max(a, b) < size() &&
           tokens_[a].directive == tokens_[b].directive;
}

int Source::partner(int index) const {
    constexpr std::string_view brackets = "()[]{}";
    const Token& start = (*this)[index];
    const size_t which = start.text.size() == 1 ? brackets.find(start.text) : brackets.npos;
    if (which == brackets.npos) {
        return -1;
    }
    const std::string_view other = brackets.substr(which ^ 1, 1);
    const int step = which % 2 == 0 ? 1 : -1;
    int depth = 0;
    for (int i = index; i >= 0 && i < size(); i += step) {
        if (together(i, index)) {
            depth += tokens_[i].is(start.text) ? 1 : tokens_[i].is(other) ? -1 : 0;
        }
        if (depth == 0) {
            return i;
        }
    }
    return -1;
}

Conditional Source::conditional(int index) const {
    if (!(*this)[index].is("#") || together(index - 1, index)) {
        return Conditional::none;
    }
    const std::string_view name = (*this)[index + 1].text;
    return name.starts_with("if")   ? Conditional::begin
           : name.starts_with("el") ? Conditional::branch
           : name == "endif"        ? Conditional::end
                                    : Conditional::none;
}

int Source::directive_end(int index) const {
    int last = index;
    while (together(last + 1, index)) {
        ++last;
    }
    return last;
}

bool Source::is_macro_name(int index) const {
    const Token& before = (*this)[index - 1];
    return before.is("define") || before.is("undef") || before.is("ifdef") || before.is("ifndef") ||
           before.is("defined") || (before.is("(") && (*this)[index - 2].is("defined"));
}

std::string Source::spelling(int first, int last) const {
    std::string text;
    for (int i = first; i <= last; ++i) {
        if (i > first && tokens_[i].offset != tokens_[i - 1].end()) {
            text += ' ';
        }
        text += tokens_[i].text;
    }
    return text;
}

// Only the tokens go. What lies between them stays, and with it every line break and splice.
void Source::replace(int first, int last, const std::string& text) {
    for (int i = first; i <= last; ++i) {
        edits_.push_back({tokens_[i].offset, tokens_[i].end(), i == first ? text : ""});
    }
}

void Source::insert_before(int index, const std::string& text) {
    edits_.push_back({tokens_[index].offset, tokens_[index].offset, text});
}

void Source::insert_after(int index, const std::string& text) {
    edits_.push_back({tokens_[index].end(), tokens_[index].end(), text});
}

std::string Source::edited_text() const {
    // By position; at one position, insertions come first, in the order in which they were made.
    std::multimap<std::pair<size_t, size_t>, Edit> ordered;
    for (const Edit& edit : edits_) ordered.emplace(std::pair(edit.begin, edit.end), edit);
    std::string result;
    size_t copied = 0;
    for (const auto& [place, edit] : ordered) {
        if (edit.begin >= copied) {
            result.append(text_, copied, edit.begin - copied).append(edit.text);
            copied = edit.end;
        }
    }
    return result.append(text_, copied);
}

void Source::refuse(int index, const std::string& message) {
    insert_before(index, " _Pragma(\"GCC error \\\"" + message + "\\\"\") ");
}

}  // namespace warpsim
