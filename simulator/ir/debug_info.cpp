#include "debug_info.hpp"

#include "scanner.hpp"

namespace warpsim::ir {

DebugInfo::DebugInfo(std::string_view text) {
    for (const std::string_view line : lines_of(text)) {
        if (line.size() > 1 && line[0] == '!' && std::isdigit(line[1]) != 0) {
            const size_t id = Scanner(line).number();
            entries_.resize(std::max(entries_.size(), id + 1));
            entries_[id] = line;
        }
    }
}

std::string_view DebugInfo::entry(int id) const {
    return static_cast<size_t>(id) < entries_.size() ? entries_[id] : "";
}

// The first token after `name:`.
std::string_view DebugInfo::field(int id, std::string_view name) const {
    for (Scanner in(entry(id)); !in.at_end();) {
        if (in.take() == name && in.accept(":")) return in.take();
    }
    return "";
}

std::uint64_t DebugInfo::number(int id, std::string_view name) const {
    return Scanner(field(id, name)).number();
}

int DebugInfo::link(int id, std::string_view name) const {
    const std::string_view token = field(id, name);
    return token.starts_with('!') ? static_cast<int>(Scanner(token).number()) : -1;
}

std::vector<int> DebugInfo::list(int id, std::string_view name) const {
    std::vector<int> items;
    Scanner in(entry(link(id, name)));
    for (in.take(); !in.at_end(); in.take()) {
        if (in.peek().size() > 1 && in.peek()[0] == '!') items.push_back(in.number());
    }
    return items;
}

// Without typedefs, const and the like.
int DebugInfo::plain_type(int id) const {
    const bool is_alias = has(entry(id), "!DIDerivedType(") && field(id, "size").empty();
    return is_alias ? plain_type(link(id, "baseType")) : id;
}

// Empty for the standard library, and for functions that the compiler writes.
std::string DebugInfo::users_file(int scope) const {
    const std::string file = unescaped(bare(field(link(scope, "file"), "filename")));
    const bool is_implicit = has(entry(scope), "DIFlagArtificial");
    return is_implicit || has(file, "/include/c++/") ? "" : file;
}

SourceLine DebugInfo::line_at(int location) const {
    if (location < 0) return {};
    const std::string file = users_file(link(location, "scope"));
    return file.empty() ? line_at(link(location, "inlinedAt"))
                        : SourceLine{file, static_cast<int>(number(location, "line"))};
}

SourceLine DebugInfo::line_of(const Symbol& symbol) const {
    const int variable = link(symbol.debug_entry, "var");
    const int id = variable >= 0 ? variable : symbol.debug_entry;
    const std::string file = users_file(id);
    return {file, file.empty() ? 0 : static_cast<int>(number(id, "line"))};
}

bool DebugInfo::is_in_function(const Variable& variable) const {
    return has(entry(link(link(variable.debug_entry, "var"), "scope")), "!DISubprogram(");
}

Shape DebugInfo::shape_of(const Variable& variable) const {
    Shape shape;
    int type = plain_type(link(link(variable.debug_entry, "var"), "type"));
    for (; field(type, "tag") == "DW_TAG_array_type"; type = plain_type(link(type, "baseType"))) {
        for (const int range : list(type, "elements"))
            shape.sizes.push_back(number(range, "count"));
    }
    shape.element_bytes = number(type, "size") / 8;
    return shape;
}

void DebugInfo::find_pointers(int id, PointerParameter outer,
                              std::vector<PointerParameter>& found) const {
    const int type =
        plain_type(link(id, "baseType") >= 0 ? link(id, "baseType") : link(id, "type"));
    outer.name += unescaped(bare(field(id, "name")));
    outer.offset += number(id, "offset") / 8;
    if (field(type, "tag") == "DW_TAG_pointer_type" ||
        field(type, "tag") == "DW_TAG_reference_type") {
        outer.element_bytes = number(plain_type(link(type, "baseType")), "size") / 8;
        found.push_back(outer);
        return;
    }
    outer.name += '.';
    for (const int member : list(type, "elements")) {
        if (field(member, "tag") == "DW_TAG_member" && !field(member, "size").empty()) {
            find_pointers(member, outer, found);
        }
    }
}

std::vector<PointerParameter> DebugInfo::pointers_of(const Function& kernel) const {
    std::vector<PointerParameter> found;
    for (const int variable : list(kernel.debug_entry, "retainedNodes")) {
        if (const size_t place = number(variable, "arg"); place != 0) {
            find_pointers(variable, {"", place - 1, 0, 0}, found);
        }
    }
    return found;
}

}  // namespace warpsim::ir
