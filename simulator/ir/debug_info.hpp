#pragma once

// What the debugging data at the end of a module says about the source: lines, names and shapes.

#include "module.hpp"

namespace warpsim::ir {

struct SourceLine {
    std::string file;
    int line = 0;  // 0 if it is not known.
};

// An array as the source declares it. `float tile[4][8]` has elements of 4 bytes.
struct Shape {
    std::uint64_t element_bytes = 0;
    std::vector<std::uint64_t> sizes = {};
};

// A pointer among a kernel's parameters, or inside one of them.
struct PointerParameter {
    std::string name;
    size_t parameter;
    std::uint64_t offset;
    std::uint64_t element_bytes;
};

class DebugInfo {
public:
    explicit DebugInfo(std::string_view text);

    // The user's line for an instruction's location. What was inlined from the standard library
    // belongs to the line that called it. warpsim's own headers have no debugging data at all.
    [[nodiscard]] SourceLine line_at(int location) const;

    // Of the user's own functions and variables only.
    [[nodiscard]] SourceLine line_of(const Symbol& symbol) const;
    [[nodiscard]] bool is_in_function(const Variable& variable) const;

    [[nodiscard]] Shape shape_of(const Variable& variable) const;
    [[nodiscard]] std::vector<PointerParameter> pointers_of(const Function& kernel) const;

private:
    [[nodiscard]] std::string_view entry(int id) const;
    [[nodiscard]] std::string_view field(int id, std::string_view name) const;
    [[nodiscard]] std::uint64_t number(int id, std::string_view name) const;
    [[nodiscard]] int link(int id, std::string_view name) const;
    [[nodiscard]] std::vector<int> list(int id, std::string_view name) const;
    [[nodiscard]] int plain_type(int id) const;
    [[nodiscard]] std::string users_file(int scope) const;
    void find_pointers(int id, PointerParameter outer, std::vector<PointerParameter>& found) const;

    std::vector<std::string_view> entries_;
};

}  // namespace warpsim::ir
