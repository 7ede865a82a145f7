// What a trace costs, as a user meets it: whole commands, by the clock on the wall.

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <vector>

namespace {

struct Cost {
    double seconds;
    long kibibytes;  // The most that one process held.
};

// With `interrupts`, the time is from a Ctrl-C after one second to the end of the report.
Cost cost_of(std::vector<const char*> command, bool interrupts) {
    command.push_back(nullptr);
    auto start = std::chrono::steady_clock::now();
    const pid_t child = fork();
    if (child == 0) {
        dup2(open("/dev/null", O_WRONLY), STDERR_FILENO);
        execv(command[0], const_cast<char**>(command.data()));
        _exit(127);
    }
    if (interrupts) {
        sleep(1);
        start = std::chrono::steady_clock::now();
        kill(child, SIGINT);
    }
    int status = 0;
    rusage usage = {};
    wait4(child, &status, 0, &usage);
    if (status != (interrupts ? SIGINT : 0)) {
        std::fprintf(stderr, "%s failed; tracing needs clang 15 or later\n", command[0]);
        std::exit(1);
    }
    return {std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count(),
            usage.ru_maxrss};
}

void print_least(const char* name, const std::vector<const char*>& command,
                 bool interrupts = false) {
    Cost least = cost_of(command, interrupts);
    for (int run = 1; run < 5; ++run)
        least.seconds = std::min(least.seconds, cost_of(command, interrupts).seconds);
    std::printf("%-34s %5.2f s %6.1f MiB\n", name, least.seconds, least.kibibytes / 1024.0);
    std::fflush(stdout);
}

}  // namespace

void time_tracing() {
    const std::string program = std::filesystem::path(WARPSIM_BENCH_FOLDER) / "traced-product";
    print_least("source to report, 32x32 product", {WARPSIM_TOOL, "trace", WARPSIM_PRODUCT});
    print_least("source to report, 256x256 product",
                {WARPSIM_TOOL, "trace", WARPSIM_PRODUCT, "--", "256"});
    cost_of({WARPSIM_TOOL, "trace", WARPSIM_PRODUCT, "--keep", program.c_str()}, false);
    print_least("tracing alone, 256x256 product", {program.c_str(), "256"});
    print_least("Ctrl-C to report, 1024x1024", {program.c_str(), "1024"}, true);
}
