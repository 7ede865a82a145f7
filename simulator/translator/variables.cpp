// __device__, __constant__ and __shared__ variables: which files see them, and how large they may
// be.

#include <algorithm>

#include "source.hpp"

namespace warpsim {
namespace {

struct Declaration {
    std::vector<std::string> names;  // None for a function or a template.
    int first = -1;                  // Its first word.
    int end = -1;                    // The semicolon, if there is one.
    bool is_extern = false;
    bool is_static = false;
};

bool is_attribute(const Token& token) {
    return token.is("__align__") || token.is("alignas") || token.is("__attribute__");
}

// Reads the declaration that has a CUDA qualifier at `at`.
Declaration read_declaration(const Source& source, int at) {
    Declaration found;
    int i = at;
    while (source.together(i - 1, at) && source[i - 1].is_word()) {
        --i;
    }
    found.first = i;
    const bool is_template = source.together(i - 1, at) && source[i - 1].is(">");
    found.is_extern = source[i - 1].is("\"C\"");
    int angles = 0;
    bool named = false;  // This declarator's name has gone by.
    for (; i >= 0 && source.together(i, at) && found.end < 0; ++i) {
        const Token& token = source[i];
        const Token& next = source[i + 1];
        found.is_extern |= token.is("extern");
        found.is_static |= token.is("static");
        if (is_template || token.is("operator") || token.is("##") ||
            (token.is("(") && !named && angles == 0 && !is_attribute(source[i - 1]))) {
            found.names.clear();
            return found;
        }
        if (token.is("(") || token.is("[") || token.is("{")) {
            i = source.partner(i) < 0 ? source.size() : source.partner(i);
        } else if (token.is(";")) {
            found.end = i;
        } else if (token.is("<") || token.is(">")) {
            angles += token.is("<") ? 1 : -1;
        } else if (angles == 0 && token.is(",")) {
            named = false;
        } else if (angles == 0 && !named && token.is_word() &&
                   (next.is("[") || next.is("=") || next.is(",") || next.is(";"))) {
            found.names.emplace_back(token.text);
            named = true;
        }
    }
    return found;
}

bool is_global_qualifier(const Token& token) {
    return token.is("__constant__") || token.is("__device__") || token.is("__managed__");
}

// Has the compiler add up the variables that one scope declares with the qualifier. The sum starts
// afresh at an #else or #endif, because the names before it may not exist.
void check_sizes(Source& source, std::string_view qualifier, const char* limit) {
    std::vector<std::string> sums(1);
    for (int i = 0; i < source.size(); ++i) {
        if (source.conditional(i) > Conditional::begin) {
            std::ranges::fill(sums, "");
        } else if (source[i].directive != 0) {
            continue;
        } else if (source[i].is("{")) {
            sums.emplace_back();
        } else if (source[i].is("}") && sums.size() > 1) {
            sums.pop_back();
        } else if (source[i].is(qualifier)) {
            const Declaration found = read_declaration(source, i);
            if (found.end < 0 || found.is_extern || found.names.empty()) {
                continue;
            }
            for (const std::string& name : found.names) {
                sums.back().append(sums.back().empty() ? "" : " + ").append("sizeof " + name);
            }
            source.insert_after(found.end, " static_assert(" + sums.back() + limit);
        }
    }
}

}  // namespace

void list_extern_variables(const Source& source, std::vector<std::string>& names) {
    for (int i = 0; i < source.size(); ++i) {
        if (is_global_qualifier(source[i]) && !source.is_macro_name(i)) {
            if (const Declaration found = read_declaration(source, i); found.is_extern) {
                names.insert(names.end(), found.names.begin(), found.names.end());
            }
        }
    }
}

void rewrite_variables(Source& source, const Linkage& linkage) {
    check_sizes(
        source, "__shared__",
        " <= 49152, \"a block has at most 48 KB of static shared memory; more must be dynamic\");");
    check_sizes(source, "__constant__",
                " <= 65536, \"a file has at most 64 KB of constant memory\");");

    // As with nvcc, two files may each have a variable of the same name, unless one says `extern`.
    for (int i = 0; i < source.size(); ++i) {
        const bool constant = source[i].is("__constant__");
        if (source.is_macro_name(i) ||
            !(constant ||
              (linkage.whole_program && source[i].is("__device__") &&
               !is_global_qualifier(source[i - 1]) && !source[i + 1].is("__constant__")))) {
            continue;
        }
        const Declaration found = read_declaration(source, i);
        const bool exported =
            std::find_first_of(found.names.begin(), found.names.end(), linkage.externs.begin(),
                               linkage.externs.end()) != found.names.end();
        if (!found.is_extern && !found.is_static && !exported &&
            (constant || !found.names.empty())) {
            source.insert_before(i, "static ");
        }
    }
}

}  // namespace warpsim
