#pragma once

// What nvcc accepts and a host compiler does not: on the command line, and in C-style code.

#include <string>
#include <vector>

#include "options.hpp"

namespace warpsim {

// Allows `register`, narrowing in braces, string literals as char* and the like.
inline constexpr const char* tolerant_flags[] = {
    "-Wno-narrowing", "-Wno-register", "-Wno-write-strings", "-Wno-deprecated", "-Wno-vla"};

// Lets the compiler use this processor's vector and fused multiply-add instructions. Without them
// on x86, each fmaf is a call into the C library.
std::vector<std::string> processor_flags();

// If the argument at `at` is one of nvcc's options, steps to its last part and returns true. The
// few that matter change `options`.
bool take_nvcc_option(const std::vector<std::string>& arguments, size_t& at, Options& options);

// The stand-in headers are C++. So a .c file that includes one is compiled as C++, through this
// wrapper, which keeps its functions callable from C. Empty for a .c file that needs none.
std::string wrapper_for_c(const std::string& path, const std::vector<std::string>& include_folders);

}  // namespace warpsim
