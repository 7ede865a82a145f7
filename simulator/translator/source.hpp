#pragma once

#include <string>
#include <vector>

#include "tokens.hpp"

namespace warpsim {

// #if and its kin; #elif and #else; #endif.
enum class Conditional { none, begin, branch, end };

// A source file's tokens, and the edits to be made to it. No edit moves a line.
class Source {
public:
    Source(std::string path, std::string text);
    Source(const Source&) = delete;
    Source& operator=(const Source&) = delete;

    [[nodiscard]] const std::string& path() const { return path_; }
    [[nodiscard]] int size() const { return static_cast<int>(tokens_.size()); }

    // An empty token beyond either end, so that looking around needs no checks.
    const Token& operator[](int index) const;

    // Whether both tokens exist, and lie in the same directive or both in none.
    [[nodiscard]] bool together(int a, int b) const;

    // The bracket that pairs with the one at `index`, in either direction; -1 if there is none.
    [[nodiscard]] int partner(int index) const;

    // Which conditional directive has its # at `index`.
    [[nodiscard]] Conditional conditional(int index) const;

    // The last token of the directive that `index` is in.
    [[nodiscard]] int directive_end(int index) const;

    // Whether the preprocessor defines or tests the word at `index`, rather than expanding it.
    [[nodiscard]] bool is_macro_name(int index) const;

    // Tokens `first` to `last`, on one line and without comments.
    [[nodiscard]] std::string spelling(int first, int last) const;

    void replace(int first, int last, const std::string& text);
    void insert_before(int index, const std::string& text);
    void insert_after(int index, const std::string& text);

    [[nodiscard]] bool is_edited() const { return !edits_.empty(); }
    [[nodiscard]] std::string edited_text() const;

    // Makes the compiler stop at the token with this message, unless it never gets there.
    void refuse(int index, const std::string& message);

private:
    struct Edit {
        size_t begin;
        size_t end;
        std::string text;
    };

    std::string path_;
    std::string text_;
    std::vector<Token> tokens_;
    std::vector<Edit> edits_;
};

// kernel<<<...>>>(...), as <warpsim/launch.hpp> wants it.
void rewrite_launches(Source& source);

// What no macro can do: extern __shared__, __launch_bounds__, #pragma unroll and a few more.
void rewrite_declarations(Source& source);

// Gives device code its __CUDA_ARCH__. This alone adds lines, and #line directives to make up for
// them.
void rewrite_architecture(Source& source);

// For clang: leaves __CUDA_ARCH__ undefined wherever it guards something that warpsim lacks.
void hide_architecture(Source& source);

// For clang: respells what only nvcc takes, such as `<< <`, a grid in braces and a late alignas.
void tidy_launches(Source& source);
void tidy_declarations(Source& source);

// For clang: mends what it has refused with these errors, where nvcc would not have.
void repair_for_clang(const std::vector<Source*>& files, const std::string& errors);

// Inline PTX, and launches from inside kernels.
void refuse_device_code(Source& source);

// What a file's variables need to know of the rest of the program.
struct Linkage {
    std::vector<std::string> externs;  // The device variables that some file declares `extern`.
    bool whole_program = false;        // Whether there are several files, and all were searched.
};

void list_extern_variables(const Source& source, std::vector<std::string>& names);

// Keeps device variables private to their file, and within CUDA's limits.
void rewrite_variables(Source& source, const Linkage& linkage);

}  // namespace warpsim
