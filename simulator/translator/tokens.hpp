#pragma once

#include <string_view>
#include <vector>

namespace warpsim {

// Just enough of C++'s lexical grammar to tell code from comments and literals.
struct Token {
    std::string_view text;  // A symbol is one character, except "::", "->", "##" and "...".
    bool word = false;      // A name or a keyword, rather than a number, a text or a symbol.
    size_t offset = 0;
    int line = 0;
    int directive = 0;  // Which preprocessor directive the token is in, counted from 1; 0 if none.

    [[nodiscard]] size_t end() const { return offset + text.size(); }
    [[nodiscard]] bool is(std::string_view other) const { return text == other; }
    [[nodiscard]] bool is_word() const { return word; }
};

// The tokens point into `source`.
std::vector<Token> tokenize(std::string_view source);

}  // namespace warpsim
