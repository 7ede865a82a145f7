#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <filesystem>

#include "common/base/error.hpp"
#include "common/base/text.hpp"
#include "tools/ladder/commands.hpp"

namespace warpbook {

void become_traced_program(const Invocation& call, char** argv) {
    const std::filesystem::path self = std::filesystem::read_symlink("/proc/self/exe");
    const std::string name = fmt::format("warpbook-{}-trace", call.chapter.name);
    if (self.filename() == name) return;
    // The tracer reads its settings before main() runs.
    const auto pass_on = [](const char* variable, const std::string& path) {
        if (!path.empty()) {
            setenv(variable, path.c_str(), 1);
        }
    };
    pass_on("WARPSIM_TRACE_JSON", call.request.json);
    pass_on("WARPSIM_TRACE_HTML", call.request.html);

    if (std::filesystem::exists(self.parent_path() / WARPBOOK_BIN_TO_SOURCES)) {
        const auto program =
            (self.parent_path() / WARPBOOK_BIN_TO_TRACED / name).lexically_normal();
        execv(program.c_str(), argv);
        const std::string cause = std::strerror(errno);
        throw Failure(
            "--explain cannot run {}: {}. To install it, configure Warpbook with "
            "-DWARPBOOK_EXPLAIN=ON (it needs clang 15 or later), then build and install again.",
            program.string(), cause);
    }

    // A build for the GPU has the traced programs in a nested build, if at all; otherwise the
    // simulator's build is next to it.
    for (const char* folder : {".", "../explain/bin", "../../sim/bin"}) {
        execv((self.parent_path() / folder / name).c_str(), argv);
    }
    throw Failure(
        "--explain needs the program {}, from the simulator's build. "
        "`./course run {} --explain` builds it.",
        name, call.chapter.name);
}

bool explain_rungs(Invocation call) {
    // The tracer knows every buffer's bounds, and guard bytes would only hide them.
    setenv("WARPBOOK_GUARDS", "off", 1);
    const Problem& problem = call.problem();
    Request& request = call.request;
    fill_in(request, problem, problem.small_input);
    if (!request.check) {
        const Entry rung = usable_entry(problem.trial(request)->entries(), request.variant);
        request.variant = rung.name;
        fmt::print("{}: {}\n", rung.name, rung.idea);
    }
    const bool right = check_rungs(call);
    std::fflush(stdout);
    return right;
}

}  // namespace warpbook
