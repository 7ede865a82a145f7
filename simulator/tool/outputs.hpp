#pragma once

#include "options.hpp"

namespace warpsim {

// Throws InputError if a file that the command would write is one that it reads, or is named like
// a source file.
void require_nothing_lost(const Options& options);

// Puts a finished file in its place, whole or not at all, and with its permissions.
void deliver(const std::string& file, const std::string& output);

}  // namespace warpsim
