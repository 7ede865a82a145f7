#pragma once

#include <cstdio>
#include <new>

#include "common/base/error.hpp"

namespace warpbook {

// A tool's main: returns the exit status of `run`, or reports what it threw.
inline int run_tool(const char* name, int (*run)(int, char**), int argc, char** argv) {
    try {
        return run(argc, argv);
    } catch (const std::exception& error) {
        const bool no_memory = dynamic_cast<const std::bad_alloc*>(&error) != nullptr;
        std::fflush(stdout);
        std::fprintf(stderr, "%s: %s\n", name, no_memory ? "out of host memory" : error.what());
        return dynamic_cast<const InputError*>(&error) != nullptr ? 2 : 1;
    }
}

}  // namespace warpbook
