// Rewrites the declarations and pragmas that a macro cannot make acceptable to a host compiler.

#include "source.hpp"

namespace warpsim {
namespace {

// Looks for a specifier among the words on both sides of token `at`; -1 if it is not there.
int find_specifier(const Source& source, int at, std::string_view word) {
    for (const int step : {-1, 1}) {
        for (int i = at + step; source.together(i, at); i += step) {
            const int open = step > 0 ? i : source.partner(i);
            const bool is_alignment = source[open].is("(") && (source[open - 1].is("__align__") ||
                                                               source[open - 1].is("alignas"));
            if (source[i].is(word)) {
                return i;
            }
            if (is_alignment && source.partner(i) >= 0) {
                i = source.partner(i);
            } else if (!source[i].is_word()) {
                break;
            }
        }
    }
    return -1;
}

// `extern __shared__ T name[][32]` becomes a reference to the OS thread's dynamic shared memory:
// `static thread_local T (&name)[][32] = ...`.
void rewrite_dynamic_shared(Source& source, int shared, int external) {
    bool found = false;
    for (int i = shared; source.together(i, shared) && !source[i].is(";"); ++i) {
        if (source[i].is_word() && source[i + 1].is("[") && source[i + 2].is("]")) {
            int last = i + 2;
            while (source[last + 1].is("[") && source.partner(last + 1) > 0) {
                last = source.partner(last + 1);
            }
            int first = i;
            while (source[first - 1].is("##")) {
                first -= 2;
            }
            source.insert_before(first, "(&");
            source.insert_after(i, ")");
            source.insert_after(last, " = ::warpsim::dynamic_shared<decltype(" +
                                          source.spelling(first, i) + ")>()");
            found = true;
            i = last;
        }
    }
    if (!found) {
        source.refuse(shared,
                      "warpsim needs dynamic shared memory to be declared as an array without a "
                      "size: extern __shared__ float name[];");
    }
    source.replace(external, external, "static");
    source.replace(shared, shared, "thread_local __attribute__((unused))");
}

// To nvcc, __shared__ and __constant__ are attributes, and alignas may follow them. Here they are
// keywords, so alignas must move to the front of the declaration.
void move_alignas(Source& source, int at) {
    const int close = source[at + 1].is("alignas") ? source.partner(at + 2) : -1;
    if (close < 0) {
        return;
    }
    int first = at;
    while (source[first - 1].is("extern") || source[first - 1].is("static") ||
           source[first - 1].is("volatile")) {
        --first;
    }
    source.insert_before(first, source.spelling(at + 1, close) + " ");
    source.replace(at + 1, close, "");
}

// Makes the kernel begin with a check of its block size.
void enforce_launch_bounds(Source& source, int at) {
    const int close = source[at + 1].is("(") ? source.partner(at + 1) : -1;
    for (int i = close + 1; i > 0 && source.together(i, at) && !source[i].is(";"); ++i) {
        if (source[i].is("(")) {
            i = source.partner(i);
        } else if (source[i].is("{")) {
            source.insert_after(
                i, " ::warpsim::check_launch_bounds" + source.spelling(at + 1, close) + ";");
            return;
        }
    }
}

// Unrolling hints and nvcc's own pragmas mean nothing here, and would draw warnings.
void drop_pragma(Source& source, int at) {
    const Token& name = source[at + 2];
    if (source[at].is("#") && source[at + 1].is("pragma") &&
        (name.is("unroll") || name.text.starts_with("nv_"))) {
        source.replace(at, source.directive_end(at), "");
    } else if (source[at].is("_Pragma") && name.text.starts_with("\"unroll") &&
               source[at + 3].is(")")) {
        source.replace(at, at + 3, "");
    }
}

}  // namespace

void tidy_declarations(Source& source) {
    for (int i = 0; i < source.size(); ++i) {
        if (source[i].is("__shared__") || source[i].is("__constant__")) move_alignas(source, i);
        if (source[i].is("__device__") &&
            (source[i - 1].is("__shared__") || source[i + 1].is("__shared__")))
            source.replace(i, i, "");
        if (source[i].is("0") && source[i - 1].is("unroll") && source[i - 2].is("pragma"))
            source.replace(i, i, "1");
        if (source[i].is("consteval")) source.insert_before(i, "__host__ __device__ ");
    }
}

void rewrite_declarations(Source& source) {
    for (int i = 0; i < source.size(); ++i) {
        const Token& token = source[i];
        const Token& before = source[i - 1];
        if (source.is_macro_name(i)) {
            continue;
        }
        if (token.is("__shared__")) {
            move_alignas(source, i);
            if (const int external = find_specifier(source, i, "extern"); external >= 0) {
                rewrite_dynamic_shared(source, i, external);
            }
        } else if (token.is("__constant__")) {
            move_alignas(source, i);
        } else if (token.is("__launch_bounds__")) {
            enforce_launch_bounds(source, i);
        } else if (token.is("__noinline__") && !before.is("(") && !before.is(",") &&
                   !before.is("::")) {
            // As a macro, this would break the standard library's __attribute__((__noinline__)).
            source.replace(i, i, "__attribute__((noinline))");
        } else {
            drop_pragma(source, i);
        }
    }
}

}  // namespace warpsim
