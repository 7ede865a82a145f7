// Two things that nvcc accepts and clang does not. They cannot be told from the tokens alone, so
// they are mended only on lines that clang has complained of.

#include "source.hpp"

namespace warpsim {
namespace {

bool has_error(const std::string& errors, const Source& source, int at, std::string_view words) {
    const std::string place = source.path().substr(source.path().rfind('/') + 1) + ":" +
                              std::to_string(source[at].line) + ":";
    for (size_t start = 0; (start = errors.find(place, start)) != errors.npos; ++start) {
        if (errors.substr(start, errors.find('\n', start) - start).find(words) != errors.npos)
            return true;
    }
    return false;
}

// nvcc ignores the constructor of a __shared__ object. Inside a union, so does C++.
void skip_constructor(Source& source, int shared) {
    int name = shared;
    while (name < source.size() && !source[name + 1].is("[") && !source[name + 1].is(";")) {
        if (source[++name].is("=") || source[name].is("{") || source[name].is("(")) return;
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
            if (token.is(name) && found.find("__device__") != found.npos) return found;
            if (token.is("(") || token.is(";") || token.is("{")) found.clear();
        }
    }
    return "";
}

}  // namespace

void repair_for_clang(const std::vector<Source*>& files, const std::string& errors) {
    for (Source* file : files) {
        Source& source = *file;
        for (int i = 0; i < source.size(); ++i) {
            if (source[i].is("__shared__") &&
                has_error(errors, source, i, "initialization is not supported for __shared__")) {
                skip_constructor(source, i);
            }
            // For nvcc, a member function's definition need not repeat its declaration's
            // qualifiers.
            const int name = source[i + 1].is("~") ? i + 2 : i + 1;
            if (source[i].is("::") && (source[name + 1].is("(") || source[name].is("operator")) &&
                has_error(errors, source, name, "out-of-line definition of")) {
                int first = i - 1;
                while (source[i - 1].is(">") && first > 0 && !source[first + 1].is("<")) --first;
                while (source[first - 1].is("::")) first -= 2;
                source.insert_before(first, qualifiers_of(source[name].text, files));
                while (source[i + 1].line == source[name].line) ++i;
            }
        }
    }
}

}  // namespace warpsim
