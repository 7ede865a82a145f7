#pragma once

// What nvcc refuses and clang lets through. The errors are in a compiler's form, a line each.

#include <set>

#include "ir/module.hpp"

namespace warpsim::rewrite {

std::string refusals(const ir::Module& written, const ir::Module& optimised,
                     const std::string& host);

// The device functions and variables that a program's files define, and those that they need.
class Definitions {
public:
    void add(const ir::Module& optimised);
    [[nodiscard]] std::string missing() const;

private:
    std::set<std::string> defined_;
    std::map<std::string, std::string> needed_;  // With the error for when it is not defined.
};

}  // namespace warpsim::rewrite
