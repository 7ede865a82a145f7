#include "tools/bench/child.hpp"

#include <fmt/core.h>

#include <cstdio>
#include <cstring>

#include "common/base/error.hpp"
#include "common/base/system.hpp"
#include "common/base/text.hpp"
#include "tools/shared/process.hpp"
#include "tools/shared/scratch_folder.hpp"

namespace warpbook::bench {
namespace {

std::string program_of(const std::string& chapter) {
    const std::string self = resolved("/proc/self/exe");
    return self.substr(0, self.rfind('/') + 1) + "warpbook-" + chapter;
}

// Runs a program, and says how it ended: "" for exit status 0. Meanwhile it asks, and once more at
// the end, whether the program has made progress.
std::string run_patiently(const Process::Setup& setup, int patience,
                          const std::function<bool()>& has_progressed) {
    std::fflush(stdout);
    Process program(setup);
    double last_progress = wall_seconds();
    for (bool running = true; running;) {
        usleep(20'000);
        running = program.running();
        if (has_progressed()) {
            last_progress = wall_seconds();
        } else if (running && wall_seconds() - last_progress > patience) {
            return fmt::format("was stopped after {} s (see --timeout)", patience);
        }
    }
    const int status = program.wait();
    if (status > 128) return fmt::format("was killed: {}", strsignal(status - 128));
    return status == 0 ? "" : fmt::format("exited with status {}", status);
}

}  // namespace

std::vector<std::string> ask_for_cases(const std::string& chapter) {
    const ScratchFolder folder;
    Process::Setup setup{{program_of(chapter), "--bench", "--all", "--list"}};
    setup.streams[STDOUT_FILENO] = folder.file("list");
    if (const std::string ending = run_patiently(setup, 60, [] { return false; });
        !ending.empty()) {
        throw Failure("asked for its cases, warpbook-{} {}", chapter, ending);
    }
    return split_list(folder.read("list"), '\n');
}

std::string run_chapter_bench(const std::string& chapter, std::vector<std::string> options,
                              int patience, const std::function<void(const Results&)>& report) {
    const ScratchFolder folder;
    options.insert(options.begin(),
                   {program_of(chapter), "--bench", "--all", "--json", folder.file("part.json")});
    std::string seen;
    return run_patiently({options}, patience, [&] {
        // The program renames each version into place, so this is never half of one.
        const std::string text = folder.read("part.json");
        if (text == seen) return false;
        seen = text;
        report(parse_results(text, "the results of " + chapter));
        return true;
    });
}

}  // namespace warpbook::bench
