// What nvcc accepts and clang does not, where the tokens alone cannot tell. It is mended only on
// lines that clang has complained of.

#include "source.hpp"

namespace warpsim {
namespace {

// clang's message for the token's line that holds these words; empty if there is none.
std::string message_at(const std::string& errors, const Source& source, int at,
                       std::string_view words) {
    const std::string place = source.path().substr(source.path().rfind('/') + 1) + ":" +
                              std::to_string(source[at].line) + ":";
    for (size_t start = 0; (start = errors.find(place, start)) != errors.npos; ++start) {
        std::string line = errors.substr(start, errors.find('\n', start) - start);
        if (line.find(words) != line.npos) return line;
    }
    return "";
}

// nvcc ignores the constructor of a __shared__ object. Inside a union, so does C++.
void skip_constructor(Source& source, int shared) {
    int name = shared;
    while (name < source.size() && !source[name + 1].is("[") && !source[name + 1].is(";")) {
        ++name;
        if (source[name].is("=") || source[name].is("{") || source[name].is("(")) return;
    }
    int end = name + 1;
    while (source[end].is("[") && source.partner(end) > 0) end = source.partner(end) + 1;
    if (!source[end].is(";") || source[shared - 1].is_word()) return;
    const std::string word(source[name].text);
    source.replace(shared, shared,
                   "union " + word + "_union { __device__ " + word + "_union() {} __device__ ~" +
                       word + "_union() {}");
    source.insert_after(end, " }; __shared__ " + word + "_union " + word + "_; auto& " + word +
                                 " = " + word + "_." + word + ";");
}

// The qualifiers of a device function of this name, as some file declares it.
std::string qualifiers_of(std::string_view name, const std::vector<Source*>& files) {
    for (const Source* file : files) {
        std::string found;
        for (int i = 0; i < file->size(); ++i) {
            const Token& token = (*file)[i];
            if (token.is("__host__") || token.is("__device__"))
                found.append(token.text).append(" ");
            if (token.is(name) && !(*file)[i + 1].is("::") &&
                found.find("__device__") != found.npos)
                return found;
            if (token.is("(") || token.is(";") || token.is("{")) found.clear();
        }
    }
    return "";
}

// For nvcc, a function has the qualifiers of all its declarations together.
void repeat_qualifiers(Source& source, int name, const std::vector<Source*>& files,
                       const std::string& errors) {
    const std::string quoted =
        std::string(source[name - 1].is("~") ? "'~" : "'").append(source[name].text);
    const bool differs =
        !message_at(errors, source, name, "out-of-line definition of " + quoted).empty() ||
        !message_at(errors, source, name, quoted + "' cannot overload").empty() ||
        (!message_at(errors, source, name, "previous declaration is here").empty() &&
         errors.find(quoted + "' cannot overload") != errors.npos);
    if (!differs || source[name - 1].is(".") || source[name - 1].is("return")) return;
    int first = source[name - 1].is("~") ? name - 1 : name;
    while (first > 1 && source[first - 1].is("::")) {
        first -= 2;
        if (!source[first].is(">")) continue;
        while (first > 0 && !source[first + 1].is("<")) --first;
    }
    source.insert_before(first, qualifiers_of(source[name].text, files));
}

}  // namespace

void repair_for_clang(const std::vector<Source*>& files, const std::string& errors) {
    for (Source* file : files) {
        Source& source = *file;
        int last_host = -1;
        for (int i = 0; i < source.size() && !errors.empty(); ++i) {
            const Token& token = source[i];
            const auto is_refused = [&](int at, std::string_view words) {
                return !message_at(errors, source, at, words).empty();
            };
            if (token.is("__shared__") &&
                is_refused(i, "initialization is not supported for __shared__")) {
                skip_constructor(source, i);
            } else if (token.is("unroll") && source[i - 1].is("pragma") &&
                       is_refused(source.directive_end(i) + 1, "to follow '#pragma unroll'")) {
                source.replace(i - 2, source.directive_end(i), "");
            } else if (token.is_word() && (source[i + 1].is("(") || token.is("operator"))) {
                repeat_qualifiers(source, i, files, errors);
            }
            // A function for both sides may call the host's, if no kernel calls it. clang looks
            // into an inline function only when one does.
            last_host = token.is("__host__") ? i : last_host;
            if (last_host >= 0 && token.is("(") &&
                is_refused(i, "in __host__ __device__ function")) {
                source.insert_before(last_host, "__WARPSIM_INLINE_ON_DEVICE ");
                last_host = -1;
            }
        }
    }
}

}  // namespace warpsim
