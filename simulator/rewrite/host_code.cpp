#include "host_code.hpp"

#include "ir/module.hpp"
#include "ir/scanner.hpp"

namespace warpsim::rewrite {
namespace {

// Splits at the commas outside brackets, as far as a closing bracket or the end of the line.
std::vector<std::string_view> split_operands(ir::Scanner& in) {
    std::vector<std::string_view> parts;
    for (int depth = 0; depth >= 0 && !in.at_end(); in.take()) {
        const std::string_view first = in.peek();
        for (; !in.at_end() && (depth > 0 || in.peek() != ","); in.take()) {
            const char c = in.peek()[0];
            depth += ir::has("([{<", {&c, 1}) ? 1 : ir::has(")]}>", {&c, 1}) ? -1 : 0;
            if (depth < 0) break;
        }
        parts.push_back(in.since(first));
    }
    return parts;
}

HostLine read_host_line(std::string_view text) {
    HostLine line{text};
    ir::Scanner in(text);
    if (in.peek().starts_with('%')) line.result = in.take(), in.take();
    line.opcode = in.take();
    if (line.is_call()) {
        std::string_view name;
        do {
            name = in.take();
        } while (!in.at_end() && !(in.peek() == "(" && ir::has("@%", name.substr(0, 1))));
        if (name.starts_with('@')) line.callee = ir::bare(name);
        in.take();
    }
    if (line.is_call() || line.is_access()) line.parts = split_operands(in);
    line.location = ir::debug_entry_of(text);
    return line;
}

// Whether the line branches to the earlier one, or to a place before that.
bool leads_back(const HostFunction& function, const HostLine& line, const HostLine& earlier) {
    for (ir::Scanner in(line.text); line.opcode == "br" && !in.at_end(); in.take()) {
        const auto found = function.labels.find(in.peek());
        if (found != function.labels.end() && &function.lines[found->second] <= &earlier)
            return true;
    }
    return false;
}

std::vector<const HostLine*> users_of(const HostFunction& function, std::string_view value) {
    std::vector<const HostLine*> users;
    for (const HostLine& line : function.lines) {
        if (line.result == value || !ir::has(line.text, value) ||
            line.callee.starts_with("llvm.lifetime"))
            continue;
        ir::Scanner in(line.text);
        while (!in.at_end() && in.peek() != value) in.take();
        if (!in.at_end()) users.push_back(&line);
    }
    return users;
}

// Whether the variable is set again, or ends, before anything reads it. In doubt, it is read.
bool is_never_read(const HostFunction& function, const HostLine& store) {
    const std::string_view variable = pointer_in(store.parts[1]);
    if (!function.variables.contains(variable)) return false;
    const HostLine* next = nullptr;
    bool has_load = false;
    for (const HostLine* user : users_of(function, variable)) {
        if (!user->is_access() || pointer_in(user->parts[1]) != variable) return false;
        has_load |= user->opcode == "load";
        if (next == nullptr && user > &store) next = user;
    }
    if (!has_load) return true;
    if (next == nullptr) {
        return std::none_of(&store, &function.lines.back() + 1, [&](const HostLine& line) {
            return leads_back(function, line, store);
        });
    }
    return next->opcode == "store" && std::none_of(&store, next, [](const HostLine& line) {
               return line.opcode == "br" || line.opcode == "switch";
           });
}

}  // namespace

std::vector<HostFunction> read_host_code(std::string_view text) {
    std::vector<HostFunction> functions;
    for (const std::string_view line : ir::lines_of(text)) {
        if (line.starts_with("define "))
            functions.push_back({ir::bare(ir::Scanner(line.substr(line.find('@'))).peek())});
        if (functions.empty() || line.starts_with("    #dbg_") || ir::has(line, "@llvm.dbg."))
            continue;
        HostFunction& function = functions.back();
        if (line.starts_with("          to label")) {  // The second half of an invoke.
            function.lines.back().location = ir::debug_entry_of(line);
        } else if (line.starts_with("  ")) {
            const HostLine& made = function.lines.emplace_back(read_host_line(line));
            if (made.opcode == "alloca") function.variables.insert(made.result);
        } else if (ir::has(line, "; preds = ")) {
            function.labels["%" + std::string(ir::Scanner(line).peek())] = function.lines.size();
        }
    }
    return functions;
}

std::string_view pointer_in(std::string_view part) {
    if (!part.starts_with("ptr ") || ir::has(part, "addrspace")) return "";
    if (const size_t at = part.find("getelementptr"); at != part.npos)
        return part.substr(at, part.rfind(')') + 1 - at);
    const size_t at = part.find_first_of("%@");
    return at != part.npos && !ir::has(part, "(%") ? ir::Scanner(part.substr(at)).peek() : "";
}

Fate fate_of_status(const HostFunction& function, const HostLine& call) {
    const std::vector<const HostLine*> users = users_of(function, call.result);
    if (users.size() != 1) return users.empty() ? Fate::dropped : Fate::read;
    if (users[0]->opcode == "ret") return Fate::returned;
    return users[0]->opcode == "store" && is_never_read(function, *users[0]) ? Fate::dropped
                                                                             : Fate::read;
}

}  // namespace warpsim::rewrite
