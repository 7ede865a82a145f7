#include "tools/marker/runner/limits.hpp"

#include <dirent.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <string>
#include <vector>

#include "common/base/system.hpp"

namespace warpbook::exercise {
namespace {

// Beyond any limit, and few enough to count faster than they can multiply.
constexpr int most_counted = 256;

std::vector<long> numbers_in(const char* text) {
    std::vector<long> numbers;
    for (char* end = nullptr;; text = end) {
        const long number = std::strtol(text, &end, 10);
        if (end == text) return numbers;
        numbers.push_back(number);
    }
}

// A line of stat is "pid (name) state" and then numbers, which proc(5) counts from 4.
void add_process(const std::string& folder, Usage& usage) {
    const std::string stat = contents_of(folder + "/stat");
    const std::size_t name_end = stat.rfind(") ");
    if (name_end == std::string::npos || name_end + 3 > stat.size()) return;
    const std::vector<long> numbers = numbers_in(stat.c_str() + name_end + 3);
    const auto field = [&](std::size_t n) { return n - 4 < numbers.size() ? numbers[n - 4] : 0; };
    const long ticks = field(14) + field(15) + field(16) + field(17);
    const char state = stat[name_end + 2];
    usage.cpu_seconds += static_cast<double>(ticks) / static_cast<double>(sysconf(_SC_CLK_TCK));
    usage.memory_bytes += field(24) * sysconf(_SC_PAGESIZE);
    usage.awake |= state == 'R' || state == 'D';
    ++usage.processes;
}

void add_children(const std::string& folder, std::vector<long>& pids) {
    DIR* threads = opendir((folder + "/task").c_str());
    if (threads == nullptr) return;
    while (const dirent* thread = readdir(threads)) {
        if (thread->d_name[0] != '.') {
            const std::string children =
                contents_of(folder + "/task/" + thread->d_name + "/children");
            const std::vector<long> found = numbers_in(children.c_str());
            pids.insert(pids.end(), found.begin(), found.end());
        }
    }
    closedir(threads);
}

}  // namespace

Usage usage_of(pid_t root) {
    static const bool lists_children = access("/proc/thread-self/children", R_OK) == 0;
    Usage usage;
    usage.awake = !lists_children;
    for (std::vector<long> pids = {root}; !pids.empty() && usage.processes < most_counted;) {
        const std::string folder = "/proc/" + std::to_string(pids.back());
        pids.pop_back();
        add_process(folder, usage);
        add_children(folder, pids);
    }
    return usage;
}

bool is_fuller_than(const std::string& folder, std::size_t bytes) {
    namespace fs = std::filesystem;
    // Each entry counts for this much more, so that a flood of empty files is stopped too.
    constexpr std::size_t entry_bytes = 64 << 10;
    std::size_t used = 0;
    std::error_code error;  // files come and go while we look
    for (fs::recursive_directory_iterator entry(folder, error), end;
         !error && entry != end && used <= bytes; entry.increment(error)) {
        std::error_code no_size;
        const std::size_t size = entry->file_size(no_size);
        used += entry_bytes + (no_size ? 0 : size);
    }
    return used > bytes;
}

}  // namespace warpbook::exercise
