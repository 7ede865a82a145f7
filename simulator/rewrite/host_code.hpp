#pragma once

// The host's IR can hold anything that C++ can, so it is not read as a module. This reads only the
// calls, loads and stores, and leaves other lines as text.

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace warpsim::rewrite {

// One instruction.
struct HostLine {
    std::string_view text;
    std::string_view result = {};
    std::string_view opcode = {};
    std::string_view callee = {};  // Empty for a call through a pointer.
    // The operands of a load or a store, or the arguments of a call, each with its type.
    std::vector<std::string_view> parts = {};
    int location = -1;

    [[nodiscard]] bool is_call() const { return opcode == "call" || opcode == "invoke"; }
    [[nodiscard]] bool is_access() const { return opcode == "load" || opcode == "store"; }
};

struct HostFunction {
    std::string_view name;
    std::vector<HostLine> lines = {};
    std::set<std::string_view> variables = {};               // The results of its allocas.
    std::map<std::string, size_t, std::less<>> labels = {};  // The line at which each block begins.
};

// The text must outlive the result.
std::vector<HostFunction> read_host_code(std::string_view text);

// "ptr noundef align 4 %5" becomes "%5". Empty if the value is no pointer, or is null.
std::string_view pointer_in(std::string_view part);

// What the function does with the result of one of its calls.
enum class Fate { read, dropped, returned };
Fate fate_of_status(const HostFunction& function, const HostLine& call);

}  // namespace warpsim::rewrite
