#pragma once

#include <string>

namespace warpbook {

// An environment variable, or "" if it is not set.
std::string variable(const char* name);

// The bytes of a file, even one in /proc that claims to be empty, or "" if it cannot be read.
std::string contents_of(const std::string& path);

// For the difference between two readings.
double wall_seconds();

}  // namespace warpbook
