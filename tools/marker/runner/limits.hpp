#pragma once

#include <sys/types.h>
#include <cstddef>
#include <string>
#include <vector>

// Runs a command under limits. They apply to all its processes together, and 0 means none.

namespace warpbook::exercise {

struct Limits {
    int cpu_seconds = 0;
    int wall_seconds = 0;
    int asleep_seconds = 0;        // on end; waiting for a busy processor is not sleep
    std::size_t memory_bytes = 0;  // resident, because the tracer reserves far more than it uses
    std::size_t output_bytes = 0;
    std::size_t file_bytes = 0;    // of each file
    std::size_t folder_bytes = 0;  // of all the files in the command's folder
    int processes = 0;
};

struct Command {
    std::vector<std::string> words;
    std::vector<std::string> environment;  // NAME=VALUE
    std::string folder;                    // where it starts
    std::vector<std::string> files;        // open as descriptors 3, 4 and so on; made if need be
    Limits limits;
    bool drops_stdout = false;
};

struct Ending {
    enum class Limit { none, cpu, wall, sleep, memory, output, file, folder, processes };

    Limit limit = Limit::none;  // that stopped it
    int status = 0;             // 128 + N after signal N
    std::string output = {};    // stdout and stderr
};

// Throws Failure if the command cannot be started.
Ending run_limited(const Command& command);

// "ran for more than 3 s of processor time"; "" for Limit::none.
std::string describe_limit(Ending::Limit limit, const Limits& limits);

// Gives the command a clean environment, in addition to its own. Where confinement works, the
// command can also write only in its folder, and read only there, in the system's folders and in
// `readable`.
Command confine(Command command, const std::vector<std::string>& readable);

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
