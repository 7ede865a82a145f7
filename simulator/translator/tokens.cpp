#include "tokens.hpp"

#include <algorithm>
#include <cctype>
#include <string>

namespace warpsim {
namespace {

bool is_word_character(char c) {
    const auto byte = static_cast<unsigned char>(c);
    return std::isalnum(byte) != 0 || c == '_' || c == '$' || byte >= 0x80;
}

// The functions below measure the thing that `rest` begins with.

size_t splice_length(std::string_view rest) {
    return rest.starts_with("\\\n") ? 2 : rest.starts_with("\\\r\n") ? 3 : 0;
}

size_t length_through(std::string_view rest, std::string_view closing, size_t from) {
    const size_t found = rest.find(closing, from);
    return found == std::string_view::npos ? rest.size() : found + closing.size();
}

// White space, a comment or a line splice; 0 for anything else.
size_t blank_length(std::string_view rest) {
    if (rest.starts_with("/*")) {
        return length_through(rest, "*/", 2);
    }
    if (rest.starts_with("//")) {
        size_t length = 2;
        while (length < rest.size() && rest[length] != '\n') {
            length += std::max<size_t>(1, splice_length(rest.substr(length)));
        }
        return length;
    }
    return std::isspace(static_cast<unsigned char>(rest[0])) != 0 ? 1 : splice_length(rest);
}

// An unclosed quote, as in `#error don't`, ends with its line.
size_t quoted_length(std::string_view rest) {
    size_t length = 1;
    while (length < rest.size() && rest[length] != '\n') {
        if (rest[length] == rest[0]) {
            return length + 1;
        }
        length +=
            rest[length] == '\\' ? std::max<size_t>(2, splice_length(rest.substr(length))) : 1;
    }
    return std::min(length, rest.size());
}

size_t raw_string_length(std::string_view rest, size_t quote) {
    const size_t body = length_through(rest, "(", quote);
    std::string closing = ")";
    closing.append(rest.substr(quote + 1, body - quote - 2)).push_back('"');
    return length_through(rest, closing, body);
}

Token first_token(std::string_view rest) {
    if (rest[0] == '"' || rest[0] == '\'') {
        return {rest.substr(0, quoted_length(rest))};
    }
    if (is_word_character(rest[0])) {
        const bool number = rest[0] >= '0' && rest[0] <= '9';
        size_t length = 1;
        while (length < rest.size() &&
               (is_word_character(rest[length]) ||
                (number && (rest[length] == '.' || rest[length] == '\'')))) {
            ++length;
        }
        for (const std::string_view prefix : {"R\"", "LR\"", "uR\"", "UR\"", "u8R\""}) {
            if (rest.starts_with(prefix)) {
                return {rest.substr(0, raw_string_length(rest, length))};
            }
        }
        return {.text = rest.substr(0, length), .word = !number};
    }
    for (const std::string_view symbol : {"::", "->", "##", "..."}) {
        if (rest.starts_with(symbol)) {
            return {rest.substr(0, symbol.size())};
        }
    }
    return {rest.substr(0, 1)};
}

}  // namespace

std::vector<Token> tokenize(std::string_view source) {
    std::vector<Token> tokens;
    int line = 1;
    int directives = 0;
    bool in_directive = false;
    for (size_t offset = 0; offset < source.size();) {
        const std::string_view rest = source.substr(offset);
        size_t length = blank_length(rest);
        if (length == 0) {
            Token token = first_token(rest);
            if (token.is("#") && !in_directive) {
                in_directive = true;
                ++directives;
            }
            token.offset = offset;
            token.line = line;
            token.directive = in_directive ? directives : 0;
            tokens.push_back(token);
            length = token.text.size();
        } else if (rest[0] == '\n') {
            in_directive = false;
        }
        line += static_cast<int>(std::count(rest.begin(), rest.begin() + length, '\n'));
        offset += length;
    }
    return tokens;
}

}  // namespace warpsim
