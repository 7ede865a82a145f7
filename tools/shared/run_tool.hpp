#pragma once

#include <cstdio>
#include <functional>
#include <new>

#include "common/base/error.hpp"

namespace warpbook {

// A tool's main: returns the exit status of `run`, or reports what it threw.
inline int run_tool(const char* name, const std::function<int()>& run) {
    try {
        return run();
    } catch (const std::exception& error) {
        const bool no_memory = dynamic_cast<const std::bad_alloc*>(&error) != nullptr;
        std::fflush(stdout);
        std::fprintf(stderr, "%s: %s\n", name,
                     no_memory ? "out of host memory. Try a smaller input." : error.what());
        return dynamic_cast<const InputError*>(&error) != nullptr ? 2 : 1;
    }
}

}  // namespace warpbook
