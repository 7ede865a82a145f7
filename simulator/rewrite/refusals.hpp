#pragma once

// What nvcc refuses and clang lets through. The errors are in a compiler's form, a line each.

#include <set>

#include "ir/module.hpp"

namespace warpsim::rewrite {

std::string refusals(const ir::Module& written, const ir::Module& optimised,
                     const std::string& host);

// The device functions and variables that a file offers to others, and those that it needs of them.
struct Definitions {
    std::set<std::string> defined;
    std::map<std::string, std::string> needed;  // With the error for when no file defines it.
};
Definitions definitions_of(const ir::Module& optimised);

}  // namespace warpsim::rewrite
