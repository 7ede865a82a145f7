#pragma once

// Where the things are that a user's file is built with. warpsim may be in its build folder,
// installed, or copied to a machine that keeps its compilers and libraries in other places.

#include <string>

namespace warpsim {

struct Runtime {
    std::string headers;
    std::string library;
    std::string engine_library;
    std::string trace_library;
    std::string report_library;
};

// Beside an installed warpsim, or else where the build left it.
Runtime find_runtime();

// The one that built warpsim if this machine has it, or else the one on PATH.
std::string find_compiler();

// For the linker: the file if this machine has it, or else -lNAME.
std::string library_or_name(const std::string& file, const std::string& name);

}  // namespace warpsim
