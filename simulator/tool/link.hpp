#pragma once

#include "options.hpp"
#include "process.hpp"

namespace warpsim {

// Links the objects with the user's own objects and libraries, and with warpsim's. Throws
// InputError if something is undefined, or only a part of the program would be traced.
void link_program(const Command& objects, const std::string& program, const Options& options);

}  // namespace warpsim
