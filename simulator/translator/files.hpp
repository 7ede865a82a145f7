#pragma once

#include <stdexcept>
#include <string>

namespace warpsim {

// Bad usage or bad input: the tool prints the message and exits with status 2.
struct InputError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

// Source files above this size are refused.
inline constexpr long long most_source_bytes = 256LL << 20;

bool is_file(const std::string& path);
std::string real_path(const std::string& path);
std::string folder_of(const std::string& path);

// Whether two names lead to one ordinary file, through links of either kind.
bool is_same_file(const std::string& one, const std::string& other);

// The text without a byte order mark.
std::string read_source(const std::string& path);

// Writes under a temporary name, then renames. A link, a pipe or a device is written in place.
void write_file(const std::string& path, const std::string& text);

}  // namespace warpsim
