#pragma once

#include <sys/types.h>

#include <cstddef>
#include <string>

namespace warpbook::exercise {

// What a process and its descendants are using, as /proc tells.
struct Usage {
    double cpu_seconds = 0;
    std::size_t memory_bytes = 0;
    int processes = 0;
    bool awake = false;  // also if that cannot be told
};

Usage usage_of(pid_t root);

bool is_fuller_than(const std::string& folder, std::size_t bytes);

}  // namespace warpbook::exercise
