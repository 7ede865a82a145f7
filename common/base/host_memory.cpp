#include "common/base/host_memory.hpp"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <cstring>

#include "common/base/system.hpp"

namespace warpbook {
namespace {

// The number after `label` in a small file, times `unit`.
std::size_t bytes_in(const char* path, const char* label, std::size_t unit) {
    const std::string text = contents_of(path);
    const char* place = std::strstr(text.c_str(), label);
    const std::size_t number =
        place == nullptr ? 0 : std::strtoull(place + std::strlen(label), nullptr, 10);
    return number == 0 ? SIZE_MAX : number * unit;
}

}  // namespace

std::size_t free_host_bytes() {
    return std::min(bytes_in("/proc/meminfo", "MemAvailable:", 1024),
                    bytes_in("/sys/fs/cgroup/memory.max", "", 1));
}

}  // namespace warpbook
