#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "tools/marker/student/desk.hpp"

// What check, show and debug have in common.

namespace warpbook::exercise {

// Reads the file, or if that is "" the student's copy, which is made first if need be.
Attempt read_attempt(const Desk& desk, const Exercise& exercise, const std::string& file,
                     std::optional<std::uint64_t> seed);

// "./course exercise COMMAND NAME", and then the file unless it is the student's copy.
std::string command_for(const char* command, const Desk& desk, const Exercise& exercise,
                        const std::string& file);

}  // namespace warpbook::exercise
