#include "refusals.hpp"

#include <algorithm>

#include "editor.hpp"
#include "ir/debug_info.hpp"
#include "ir/scanner.hpp"
#include "runtime/limits.hpp"
#include "translator/files.hpp"
#include "translator/lacks.hpp"
#include "translator/tokens.hpp"

namespace warpsim::rewrite {
namespace {

using ir::Instruction;
using ir::Variable;
using Space = Variable::Space;

constexpr std::uint64_t most_parameter_bytes = 32764;

std::string error_at(const ir::SourceLine& line, const std::string& message) {
    return (line.line != 0 ? line.file + ":" + std::to_string(line.line) : "warpsim") +
           ": error: " + message + "\n";
}

// The error is at the variable that takes the total past the limit.
std::string check_total(const ir::DebugInfo& debug, std::vector<const Variable*> variables,
                        std::uint64_t limit, const std::string& pattern) {
    std::ranges::sort(variables, {}, [&](const Variable* variable) {
        return std::pair(debug.line_of(*variable).line, std::string_view(variable->name));
    });
    std::uint64_t total = 0;
    const Variable* past = nullptr;
    for (const Variable* variable : variables) {
        total += variable->type->bytes;
        past = past == nullptr && total > limit ? variable : past;
    }
    return past != nullptr ? error_at(debug.line_of(*past), fill(pattern, {std::to_string(total)}))
                           : "";
}

std::string check_sizes(const ir::Module& module, const ir::DebugInfo& debug) {
    std::vector<const Variable*> constants;
    for (const auto& [name, variable] : module.variables) {
        if (variable.space == Space::constant && variable.host_can_set)
            constants.push_back(&variable);
    }
    std::string errors =
        check_total(debug, constants, limits::constant_bytes,
                    "a file has at most 64 KB of constant memory, and this one asks for $1 bytes: "
                    "make the large arrays `__device__` instead");
    for (const auto& [name, kernel] : module.functions) {
        if (!kernel.is_kernel) continue;
        errors +=
            check_total(debug, module.static_shared_of(kernel), limits::shared_bytes,
                        "a block has at most 48 KB of static shared memory, and `" +
                            replaced(ir::plain_name(name), "$", "") +
                            "` asks for $1 bytes: use smaller tiles, or dynamic shared memory");
        std::uint64_t bytes = 0;
        for (const ir::Value& parameter : kernel.parameters)
            bytes += (parameter.by_value != nullptr ? parameter.by_value : parameter.type)->bytes;
        if (bytes > most_parameter_bytes) {
            errors += error_at(debug.line_of(kernel),
                               "a kernel's parameters have room for 32764 bytes, and these take " +
                                   std::to_string(bytes) +
                                   ": put the data in device memory, and pass a pointer");
        }
    }
    return errors;
}

// clang copies the host's const arrays to the device unasked, and its IR does not show which arrays
// those are. So the declaration is read: it is the host's if nothing before the name could be, or
// could expand to, `__device__`.
bool is_declared_for_host(const std::string& file, int line, const std::string& name) {
    if (!is_file(file)) return false;
    const std::string text = read_source(file);
    const std::vector<Token> tokens = tokenize(text);
    auto at = std::ranges::find_if(
        tokens, [&](const Token& token) { return token.line >= line && token.is(name); });
    if (at == tokens.end() || at - tokens.begin() < 2) return false;
    const auto nesting = [&](const char* bracket) {
        return std::count_if(tokens.begin(), at,
                             [&](const Token& token) { return token.is(bracket); });
    };
    if (line == 0 && nesting("{") != nesting("}")) return false;
    // The word before the name belongs to the type.
    for (--at; at != tokens.begin() &&
               is_listed("static inline const constexpr signed unsigned long short std ::",
                         std::prev(at)->text);)
        --at;
    return at == tokens.begin() || std::prev(at)->directive != 0 ||
           is_listed("; { }", std::prev(at)->text);
}

// A constexpr array has no debugging data, so it is looked for in the file that uses it.
bool is_hosts_table(const ir::DebugInfo& debug, const Variable& variable, int location) {
    const std::string name = ir::plain_name(variable.name);
    if (variable.name.ends_with(".const"))
        return variable.type->kind == ir::Type::Kind::array &&
               is_declared_for_host(debug.line_at(location).file, 0, name);
    if (variable.space != Space::constant || variable.host_can_set ||
        debug.is_in_function(variable) || debug.shape_of(variable).sizes.empty())
        return false;
    const ir::SourceLine line = debug.line_of(variable);
    return is_declared_for_host(line.file, line.line, name);
}

std::string check_instruction(const ir::Module& module, const ir::DebugInfo& debug,
                              const ir::Function& function, const Instruction& made) {
    if (made.is("asm") && !made.predicate.empty())
        return std::string(refusal_start) +
               "inline PTX; use an intrinsic, or plain C++ under #ifdef __WARPSIM__";
    if (made.called() == "__cxa_guard_acquire")
        return "a `static` variable of device code must begin with a constant value";
    for (const ir::Value& operand : made.operands) {
        if (operand.kind == ir::Value::Kind::global && module.variables.contains(operand.name) &&
            is_hosts_table(debug, module.variables.at(operand.name), made.location)) {
            return "`" + ir::plain_name(operand.name) +
                   "` is an array of the host's, which device code cannot see: write "
                   "`__constant__` or `__device__` before it";
        }
    }
    const ir::Value* target = made.is("store") ? &function.base_of(made.operands[1]) : nullptr;
    const auto found = target != nullptr && target->kind == ir::Value::Kind::global
                           ? module.variables.find(target->name)
                           : module.variables.end();
    if (found != module.variables.end() && found->second.space == Space::constant &&
        debug.shape_of(found->second).sizes.empty()) {
        return "`" + ir::plain_name(target->name) +
               "` is `__constant__`, so a kernel cannot change it: make it `__device__`, or set it "
               "from the host with `cudaMemcpyToSymbol`";
    }
    return "";
}

std::string check_host(const std::string& host) {
    for (const std::string_view name :
         {"threadIdx", "blockIdx", "blockDim", "gridDim", "warpSize"}) {
        if (!ir::has(host, "\n@" + std::string(name) + " = ")) continue;
        for (const std::string_view line : ir::lines_of(host)) {
            if (line.starts_with(' ') && ir::has(line, "@" + std::string(name))) {
                return error_at(ir::DebugInfo(host).line_at(ir::debug_entry_of(line)),
                                "`" + std::string(name) +
                                    "` exists only in device code: write `__global__` or "
                                    "`__device__` before the function that this line is in");
            }
        }
    }
    return "";
}

// The line is slow to find, and is seldom wanted.
void add_needs(Definitions& found, const ir::Module& module, const ir::Value& value,
               const std::function<ir::SourceLine()>& line) {
    for (const ir::Value& part : value.parts) add_needs(found, module, part, line);
    const ir::Symbol* symbol =
        value.kind == ir::Value::Kind::global ? module.find(value.name) : nullptr;
    if (symbol == nullptr || symbol->is_defined || ir::is_library_name(value.name) ||
        std::ranges::count(ir::index_names, value.name) > 0)
        return;
    const std::string name = ir::plain_name(value.name);
    const char* pattern =
        ir::is_library_name(name)
            ? "device code has no `$1` of an integer: cast the argument, as in `$1((float)n)`"
            : "`$1` is declared for the device, but no .cu file of the program defines it; its "
              "definition needs `__device__` too";
    found.needed.emplace(value.name, error_at(line(), fill(pattern, {name})));
}

}  // namespace

std::string refusals(const ir::Module& written, const ir::Module& optimised,
                     const std::string& host) {
    const ir::DebugInfo debug(written.text);
    std::string errors;
    written.for_each_instruction([&](const ir::Function& function, const Instruction& made) {
        const std::string message = check_instruction(written, debug, function, made);
        if (!message.empty()) errors += error_at(debug.line_at(made.location), message);
    });
    return errors + check_sizes(optimised, ir::DebugInfo(optimised.text)) + check_host(host);
}

Definitions definitions_of(const ir::Module& optimised) {
    const ir::DebugInfo debug(optimised.text);
    Definitions found;
    const auto offer = [&](const ir::Symbol& symbol) {
        if (symbol.is_defined && !symbol.is_private) found.defined.emplace(symbol.name);
    };
    for (const auto& [name, function] : optimised.functions) offer(function);
    optimised.for_each_instruction([&](const ir::Function& /*function*/, const Instruction& made) {
        const auto line = [&] { return debug.line_at(made.location); };
        add_needs(found, optimised, made.callee, line);
        for (const ir::Value& operand : made.operands) add_needs(found, optimised, operand, line);
    });
    for (const auto& entry : optimised.variables) {
        const Variable& variable = entry.second;
        offer(variable);
        add_needs(found, optimised, variable.initial, [&] { return debug.line_of(variable); });
    }
    return found;
}

}  // namespace warpsim::rewrite
