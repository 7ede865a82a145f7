#include "tools/marker/runner/debugger.hpp"

#include <algorithm>
#include <cctype>
#include <csignal>
#include <filesystem>

#include "common/base/error.hpp"
#include "runner_paths.hpp"
#include "tools/marker/runner/build.hpp"
#include "tools/marker/runner/limits.hpp"
#include "tools/shared/json.hpp"
#include "tools/shared/process.hpp"

namespace warpbook::exercise {
namespace {

// The file's own name, in characters that gdb's commands take without quoting.
std::string name_for_gdb(const std::string& path) {
    std::string name = std::filesystem::path(path).stem();
    std::ranges::replace_if(
        name, [](unsigned char c) { return std::isalnum(c) == 0 && c != '-'; }, '_');
    return name + ".cu";
}

}  // namespace

int run_in_gdb(const std::string& source, const std::string& shown_name, const Call& call,
               const Suspect& suspect) {
    const ScratchFolder folder;
    const std::string name = name_for_gdb(shown_name);
    if (const std::string complaint = build_for_debugging(folder, source, name);
        !complaint.empty()) {
        throw Failure("gdb needs the answer compiled as plain C++, which fails:\n" + complaint);
    }
    // The answer may write in its folder, so gdb's own files lie in another.
    const ScratchFolder gdb_folder;
    // With one OS thread, blocks run one after another, and in the same order every time.
    const Command confined =
        confine({{}, {"WARPSIM_THREADS=1", like_a_card}, folder.path(), {}, {}}, {});
    gdb_folder.write("arguments", encode(call));
    gdb_folder.write("plan.json", Json::object({{"file", name},
                                                {"wrapper", Json::texts(confined.words)},
                                                {"environment", Json::texts(confined.environment)},
                                                {"fault", suspect.fault},
                                                {"line", suspect.line},
                                                {"crashes", suspect.crashes},
                                                {"argument", suspect.argument},
                                                {"offset", suspect.offset},
                                                {"bytes", suspect.bytes},
                                                {"kernel", suspect.kernel}})
                                      .written());

    std::signal(SIGINT, SIG_IGN);  // Ctrl-C is for gdb
    Process gdb({.words = {"env", "SHELL=/bin/sh", "gdb", "--quiet", "--command", paths::gdb_script,
                           folder.file(program_file)},
                 .streams = {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO},
                 .folder = gdb_folder.path(),
                 .prepare = [] { std::signal(SIGINT, SIG_DFL); }});
    return gdb.wait();
}

}  // namespace warpbook::exercise
