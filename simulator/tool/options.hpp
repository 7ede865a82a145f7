#pragma once

#include <string>
#include <vector>

namespace warpsim {

struct Options {
    std::string command;  // "run", "trace", "instrument", "translate" or "help".
    std::vector<std::string> files;
    std::vector<std::string> include_folders;
    std::vector<std::string> definitions;
    std::vector<std::string> host_flags;  // Libraries, and what else of nvcc's options matters.
    std::vector<std::string> program_arguments;
    bool fuses = true;               // Multiplications with additions, as nvcc does by default.
    bool relaxed_constexpr = false;  // Kernels may call the host's constexpr functions.
    std::string output;
    std::string depfile;
    std::string precompiled;
    std::string keep;  // Where the program goes, if it is not to be run.

    // Of a trace, as they were typed; empty if not given.
    std::string json;
    std::string html;
    std::string sample;
    std::string limit;
};

extern const char* const usage;

// The -I and -D options, for a compiler.
std::vector<std::string> user_flags(const Options& options);

// Throws InputError on bad usage.
Options parse_options(const std::vector<std::string>& arguments);

}  // namespace warpsim
