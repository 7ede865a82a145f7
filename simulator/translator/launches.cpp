// Finds each kernel<<<configuration>>>(arguments) and turns it into a use of __WARPSIM_LAUNCH.

#include "source.hpp"

namespace warpsim {
namespace {

// Three of a symbol. nvcc also takes `<< <` and `>> >`, which some editors make of them.
bool is_triple(const Source& source, int at, std::string_view symbol) {
    return source[at].is(symbol) && source[at + 1].is(symbol) && source[at + 2].is(symbol);
}

bool opens_bracket(const Token& token) {
    return token.is("(") || token.is("[") || token.is("{");
}

// Whether the token can be a name, or the last part of one, in the expression for a kernel.
bool is_name(const Source& source, int at) {
    for (const std::string_view keyword :
         {"if", "else", "for", "while", "do", "switch", "return", "constexpr"}) {
        if (source[at].is(keyword)) {
            return false;
        }
    }
    const bool names_macro = source[at - 1].is("define") && source[at - 2].is("#");
    return (source[at].is_word() || source[at - 1].is("##")) && !names_macro;
}

// From the `>` that ends template arguments back to their `<`; -1 if there is none.
int template_start(const Source& source, int close) {
    int depth = 0;
    for (int i = close; source.together(i, close) && !source[i].is(";"); --i) {
        if (source[i].is(")") || source[i].is("]") || source[i].is("}")) {
            i = source.partner(i);
        } else if (source[i].is(">")) {
            ++depth;
        } else if (source[i].is("<") && --depth == 0) {
            return i;
        }
    }
    return -1;
}

// The first token of the kernel that ends at `last`: k, ns::k<T>, table[i], (*pointer), a##b.
int kernel_start(const Source& source, int last) {
    int i = last;
    while (source.together(i, last)) {
        if (source[i].is("]")) {
            i = source.partner(i) - 1;
        } else if (source[i].is(">")) {
            i = template_start(source, i) - 1;
        } else if (source[i].is(")")) {
            i = source.partner(i) - 1;
            if (!source.together(i, last) || !(is_name(source, i) || source[i].is(">"))) {
                return i + 1;
            }
        } else if (!is_name(source, i)) {
            return -1;
        } else if (source[i - 1].is("::")) {
            if (!source.together(i - 2, last) ||
                !(is_name(source, i - 2) || source[i - 2].is(">"))) {
                return i - 1;
            }
            i -= 2;
        } else if (source[i - 1].is(".") || source[i - 1].is("->") || source[i - 1].is("##")) {
            i -= 2;
        } else {
            return i;
        }
    }
    return -1;
}

// The first token of the closing `>>>`. In `size<T>>>>`, that is the last three.
int configuration_end(const Source& source, int open) {
    for (int i = open + 3; i > 0 && i < source.size() && !source[i].is(";"); ++i) {
        if (opens_bracket(source[i])) {
            i = source.partner(i);
        } else if (is_triple(source, i, ">") && (source[i + 3].is("(") || source[i + 3].is_word() ||
                                                 !source.together(i, i + 3))) {
            return i;
        }
    }
    return -1;
}

struct Range {
    int first;
    int last;
};

// Empty where the count is uncertain: packs, directives, or a comma that may belong to a template.
std::vector<Range> split_arguments(const Source& source, int open) {
    const int close = source[open].is("(") ? source.partner(open) : -1;
    std::vector<Range> arguments;
    int first = open + 1;
    int angles = 0;
    for (int i = first; i <= close; ++i) {
        const Token& token = source[i];
        if (token.is("...") || token.is("__VA_ARGS__") || !source.together(i, open) ||
            (token.is(",") && angles > 0)) {
            return {};
        }
        if (opens_bracket(token)) {
            i = source.partner(i);
            if (i < 0) {
                return {};
            }
        } else if (token.is(",") || i == close) {
            arguments.push_back({first, i - 1});
            first = i + 1;
        } else {
            angles += token.is("<") ? 1 : token.is(">") ? -1 : 0;
        }
    }
    return arguments;
}

// 0, NULL and {...} lose their meaning when passed through a template. They can be written into the
// call itself, provided that evaluating them once for each thread does no harm.
bool belongs_in_call(const Source& source, Range argument) {
    const Token& first = source[argument.first];
    if (!first.is("{")) {
        return argument.first == argument.last && (first.is("0") || first.is("NULL"));
    }
    const std::string text = source.spelling(argument.first, argument.last);
    return text.find('(') == text.npos && text.find("++") == text.npos &&
           text.find("--") == text.npos;
}

// The text that goes before the kernel. Arguments that move into it leave a placeholder behind.
std::string launch_prefix(Source& source, int open) {
    std::string parameters;
    std::string arguments;
    bool moved = false;
    for (const Range argument : split_arguments(source, open)) {
        const char* comma = parameters.empty() ? "" : ", ";
        parameters.append(comma).append("auto&");
        arguments.append(comma);
        if (belongs_in_call(source, argument)) {
            arguments += source.spelling(argument.first, argument.last);
            source.replace(argument.first, argument.last, "nullptr");
            moved = true;
        } else {
            const std::string name = " __argument" + std::to_string(argument.first - open);
            parameters += name;
            arguments += name;
        }
    }
    return moved ? " __WARPSIM_LAUNCH_WITH((" + parameters + "), (" + arguments + "), "
                 : " __WARPSIM_LAUNCH(";
}

}  // namespace

void tidy_launches(Source& source) {
    for (int i = 0; i < source.size(); ++i) {
        const int end = is_triple(source, i, "<") && !source[i - 1].is("operator")
                            ? configuration_end(source, i)
                            : -1;
        if (end >= 0 && (source.spelling(i, i + 2) + source.spelling(end, end + 2) != "<<<>>>" ||
                         source[end - 1].is(">"))) {
            source.replace(i, i + 2, "<<<");
            source.replace(end, end + 2, " >>>");
        }
        for (int at = i + 3; at < end;
             at = opens_bracket(source[at]) ? source.partner(at) + 1 : at + 1) {
            if (source[at].is("{") && (at == i + 3 || source[at - 1].is(",")))
                source.insert_before(at, "dim3");
        }
    }
}

void rewrite_launches(Source& source) {
    for (int i = 0; i < source.size(); ++i) {
        if (!is_triple(source, i, "<") || source[i - 1].is("operator")) {
            continue;
        }
        const int start = kernel_start(source, i - 1);
        const int end = configuration_end(source, i);
        if (start < 0 || end < 0) {
            // Perhaps inside #if 0. If not, the compiler will point at this line.
            continue;
        }
        source.insert_before(start, launch_prefix(source, end + 3));
        source.replace(i, i + 2, ")(");
        source.replace(end, end + 2, ")");
        i = end + 2;
    }
}

}  // namespace warpsim
