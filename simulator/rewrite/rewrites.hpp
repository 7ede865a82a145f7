#pragma once

// What is done to clang's IR between its stages. Each function takes text and gives text.

#include "ir/module.hpp"

namespace warpsim::rewrite {

// The optimiser runs twice. These three make the device's code mean what it means on a card; see
// card_rules.cpp.
std::string before_optimising(const std::string& text);
std::string between_optimising(const std::string& text);
std::string after_optimising(const std::string& text);

// This one changes no result, only which lanes load. What it gives is for the interpreter alone.
std::string for_counting(const std::string& optimised);

// How one file is joined to the rest of its program.
struct Link {
    std::string id;  // Of the file, among those that are not traced.
    bool traced;
    bool exports;  // Other files may use its device functions and variables.

    [[nodiscard]] std::string symbol_table() const { return "@warpsim.symbols." + id; }
    // The host's object and the native one use this name for a __managed__ variable.
    [[nodiscard]] std::string managed(std::string_view name) const {
        return "warpsim.managed." + id + "." + std::string(name);
    }
    // The host's side has the same names as the device's, so the device's get a prefix.
    static std::string exported(std::string_view name) { return "device." + std::string(name); }
};

// Any of the host's code, made to tell the lines that it is at. `headers` is warpsim's own folder.
std::string with_host_sites(const std::string& host, bool traced, const std::string& headers);

// The host's side of the file, made to carry the device's IR.
std::string host_side(const std::string& host, const ir::Module& optimised,
                      const std::string& written, const Link& link);

// The device's side as code for this processor, with a loop over threads for each kernel that runs
// faithfully that way.
std::string native_code(const ir::Module& optimised, const Link& link);

// Whether a kernel's results depend on lanes running in step, or on threads waiting for each other.
bool needs_interpreter(const ir::Module& optimised, const ir::Function& kernel);

}  // namespace warpsim::rewrite
