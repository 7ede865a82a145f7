// The rewrites that depend on whether code runs on the device: __CUDA_ARCH__, and the refusals of
// inline PTX and of launches from kernels.

#include <algorithm>

#include "lacks.hpp"
#include "source.hpp"

namespace warpsim {
namespace {

constexpr const char* host_name = "__CUDA_ARCH__";
constexpr const char* device_name = "__WARPSIM_ARCH__";

struct Body {
    int open;
    int close;
    bool device_only;
};

// The `}` of a function; -1 if the preprocessor has a say in where that is.
int closing_brace(const Source& source, int open) {
    std::vector<int> depths_at_if;
    int depth = 0;
    for (int i = open; i < source.size(); ++i) {
        const Conditional kind = source.conditional(i);
        if (kind == Conditional::begin) {
            depths_at_if.push_back(depth);
        } else if (kind != Conditional::none && depths_at_if.empty()) {
            return -1;
        } else if (kind == Conditional::branch) {
            depth = depths_at_if.back();
        } else if (kind == Conditional::end) {
            depths_at_if.pop_back();
        } else if (source[i].directive == 0) {
            depth += source[i].is("{") ? 1 : source[i].is("}") ? -1 : 0;
            if (depth == 0) {
                return depths_at_if.empty() ? i : -1;
            }
        }
    }
    return -1;
}

// The outermost ones, in order.
std::vector<Body> function_bodies(const Source& source) {
    std::vector<Body> bodies;
    bool device = false;
    bool host = false;
    for (int i = 0; i < source.size(); ++i) {
        const Token& token = source[i];
        const Token& before = source[i - 1];
        if (token.directive != 0) {
            continue;
        }
        device |= token.is("__global__") || token.is("__device__");
        host |= token.is("__host__");
        const bool opens =
            token.is("{") && (before.is(")") || before.is("const") || before.is("noexcept"));
        if (const int close = opens ? closing_brace(source, i) : -1; close >= 0) {
            bodies.push_back({i, close, device && !host});
            i = close;
        }
        if (token.is("{") || token.is("}") || token.is(";")) {
            device = host = false;
        }
    }
    return bodies;
}

const Body* body_around(const std::vector<Body>& bodies, int at) {
    const auto found =
        std::ranges::partition_point(bodies, [&](const Body& body) { return body.close < at; });
    return found != bodies.end() && found->open <= at ? &*found : nullptr;
}

// What the `asm` statement at `at` has in its parentheses. Empty for any other token, and for a
// statement without instructions, which only holds the optimiser back and does so here too.
std::string assembly_at(const Source& source, int at) {
    if (!source[at].is("asm") && !source[at].is("__asm__") && !source[at].is("__asm")) {
        return "";
    }
    const int open = source[at + 1].is_word() ? at + 2 : at + 1;
    return source[open].is("(") && !source[open + 1].is("\"\"")
               ? source.spelling(open, source.partner(open))
               : "";
}

bool contains(const Source& source, int first, int last, std::string_view word) {
    for (int i = first; i <= last; ++i) {
        if (source[i].is(word)) {
            return true;
        }
    }
    return false;
}

// Where this is so, the branch for the host is the better bet: it is usually the portable one.
bool uses_what_is_lacking(const Source& source, int first, int last) {
    for (int i = first; i <= last; ++i) {
        const Token& token = source[i];
        const bool unmistakable = token.text.starts_with("__") || source[i + 1].is("::");
        if (!assembly_at(source, i).empty() ||
            (token.is_word() && unmistakable && !refusal_of_name(token.text).empty())) {
            return true;
        }
    }
    return false;
}

void choose_device(Source& source, int first, int last) {
    for (int i = first; i <= last; ++i) {
        if (source[i].is(host_name)) {
            source.replace(i, i, device_name);
        }
    }
}

// nvcc compiles such a function twice. Here it gets both bodies, and picks one when it is called.
void keep_both_sides(Source& source, const Body& body) {
    std::string text = "{ if (::warpsim::on_device()) {";
    for (int i = body.open + 1; i <= body.close; ++i) {
        text.append(source[i - 1].text.end(), source[i].text.begin());
        text.append(source[i].is(host_name) ? device_name : source[i].text);
    }
    source.insert_before(body.open,
                         text + " else\n#line " + std::to_string(source[body.open].line) + "\n");
    source.insert_after(body.close, " }");
}

// The #endif that belongs to the #if at `begin`, or else the end of the file.
int conditional_end(const Source& source, int begin) {
    int i = begin;
    for (int depth = 1; depth > 0 && ++i < source.size();) {
        const Conditional kind = source.conditional(i);
        depth += kind == Conditional::begin ? 1 : kind == Conditional::end ? -1 : 0;
    }
    return i;
}

// Outside functions, a condition on the architecture is the device's if it guards device code.
void decide_condition(Source& source, int at) {
    const int last = source.directive_end(at);
    if (!contains(source, at, last, host_name)) {
        return;
    }
    const int end = conditional_end(source, at);
    if ((contains(source, at, end, "__device__") || contains(source, at, end, "__global__")) &&
        !uses_what_is_lacking(source, at, end)) {
        choose_device(source, at, last);
    }
}

bool looks_like_ptx(std::string_view text) {
    for (const char* mark : {".u32", ".s32", ".b32", ".f32", ".u64", ".s64", ".b64", ".f64",
                             ".sync", "cp.async", "membar."}) {
        if (text.find(mark) != text.npos) {
            return true;
        }
    }
    return false;
}

}  // namespace

void rewrite_architecture(Source& source) {
    const std::vector<Body> bodies = function_bodies(source);
    bool lines_added = false;
    for (int i = 0; i < source.size(); ++i) {
        const Conditional kind = source.conditional(i);
        if (const Body* body = body_around(bodies, i)) {
            if (contains(source, i, body->close, host_name) &&
                !uses_what_is_lacking(source, i, body->close)) {
                if (body->device_only) {
                    choose_device(source, i, body->close);
                } else if (!contains(source, i, body->close, "goto")) {
                    keep_both_sides(source, *body);
                    lines_added = true;
                }
            }
            i = body->close;
        } else if (kind != Conditional::none) {
            decide_condition(source, i);
            if (lines_added && kind != Conditional::begin) {
                // The #line of a doubled body counts for nothing in a branch that is skipped.
                const int last = source.directive_end(i);
                source.insert_after(last, "\n#line " + std::to_string(source[last].line + 1));
            }
        }
    }
}

void hide_architecture(Source& source) {
    const std::vector<Body> bodies = function_bodies(source);
    for (int i = 0; i < source.size(); ++i) {
        if (!source[i].is(host_name) || source[i].directive == 0) continue;
        const Body* body = body_around(bodies, i);
        if (uses_what_is_lacking(source, body != nullptr ? body->open : i,
                                 body != nullptr ? body->close : conditional_end(source, i))) {
            source.replace(i, i, "__NO_ARCH__");
        }
    }
}

void refuse_device_code(Source& source) {
    const std::vector<Body> bodies = function_bodies(source);
    for (int i = 0; i < source.size(); ++i) {
        const Body* body = body_around(bodies, i);
        const bool on_device = body != nullptr && body->device_only;
        if (const std::string assembly = assembly_at(source, i);
            !assembly.empty() && (on_device || looks_like_ptx(assembly))) {
            source.refuse(
                i, std::string(refusal_start) +
                       "inline PTX; use an intrinsic, or plain C++ under #ifdef __WARPSIM__");
        } else if (on_device && source[i].is("<") && source[i + 1].is("<") &&
                   source[i + 2].is("<") && !source[i - 1].is("operator")) {
            source.refuse(i, std::string(refusal_start) +
                                 "dynamic parallelism (a launch from inside a kernel)");
        }
    }
}

}  // namespace warpsim
