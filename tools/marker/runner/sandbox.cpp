#include "tools/marker/runner/limits.hpp"

#include <algorithm>
#include <filesystem>
#include <set>

#include "common/base/system.hpp"
#include "runner_paths.hpp"
#include "tools/marker/runner.hpp"
#include "tools/shared/scratch_folder.hpp"

namespace warpbook::exercise {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

std::string parent_of(const std::string& path) {
    return path.substr(0, path.rfind('/'));
}

// Landlock can only allow. So a folder with a secret somewhere inside is allowed piece by piece.
void add_without_secrets(const std::string& path, const Words& secrets, std::set<std::string>& to) {
    if (path.empty() || std::ranges::count(secrets, path) > 0) return;
    const auto is_inside = [&](const std::string& secret) {
        return secret.starts_with(path + "/");
    };
    if (std::ranges::none_of(secrets, is_inside)) {
        to.insert(path);
        return;
    }
    std::error_code unreadable;
    for (const fs::directory_entry& entry : fs::directory_iterator(path, unreadable)) {
        if (!entry.is_symlink()) add_without_secrets(entry.path(), secrets, to);
    }
}

// Not the whole of /usr or /opt, where a course or its submissions may lie.
std::set<std::string> system_paths() {
    Words wanted = {"/etc/ld.so.cache", "/dev/zero", "/dev/urandom",
                    parent_of(paths::boost_context)};
    Words prefixes = {"", "/usr", "/usr/local"};
    for (const std::string compiler : paths::compilers) {
        if (!compiler.starts_with('/')) continue;  // CMake found no clang
        wanted.push_back(parent_of(compiler));
        prefixes.push_back(parent_of(parent_of(resolved(compiler))));
    }
    for (const std::string& prefix : prefixes) {
        for (const char* folder : {"/bin", "/lib", "/lib64", "/libexec", "/include"}) {
            wanted.push_back(prefix + folder);
        }
    }
    wanted.insert(wanted.end(), std::begin(paths::compiler_folders),
                  std::end(paths::compiler_folders));

    Words secrets = {paths::source_folder, paths::build_folder, variable("WARPBOOK_ROOT"),
                     variable("HOME"), variable("TMPDIR")};
    std::ranges::transform(secrets, secrets.begin(), resolved);
    std::set<std::string> found;
    for (const std::string& path : wanted) add_without_secrets(resolved(path), secrets, found);
    return found;
}

Words confined_words(const Command& command, const Words& readable) {
    static const std::set<std::string> system = system_paths();
    Words words = {paths::confine, "--write", command.folder, "--write", "/dev/null"};
    for (const std::string& path : system) words.insert(words.end(), {"--read", path});
    for (const std::string& path : readable) words.insert(words.end(), {"--read", path});
    words.emplace_back("--");
    words.insert(words.end(), command.words.begin(), command.words.end());
    return words;
}

// The rules must forbid what they should, and must still let a program of the build run.
Confinement try_to_confine() {
    if (variable("WARPBOOK_SANDBOX") == "off") {
        return {.declined = true, .reason = "WARPBOOK_SANDBOX is off"};
    }
    const ScratchFolder folder;
    Command command{{paths::warpsim, "--help"}, {}, folder.path(), {}, {.wall_seconds = 30}};
    for (const Words& words :
         {Words{paths::confine, "--try"}, confined_words(command, {paths::warpsim})}) {
        command.words = words;
        if (const Ending trial = run_limited(command); trial.status != 0) {
            const std::string line = trial.output.substr(0, trial.output.find('\n'));
            return {.reason = line.empty()
                                  ? "a trial ended with status " + std::to_string(trial.status)
                                  : line.substr(line.find(' ') + 1)};
        }
    }
    return {.sandboxed = true};
}

}  // namespace

const Confinement& confinement() {
    static const Confinement found = try_to_confine();
    return found;
}

Command confine(Command command, const Words& readable) {
    command.environment.insert(command.environment.end(),
                               {"PATH=" + parent_of(paths::compilers[0]) + ":/usr/bin:/bin",
                                "LC_ALL=C", "HOME=" + command.folder, "TMPDIR=" + command.folder});
    if (confinement().sandboxed) command.words = confined_words(command, readable);
    return command;
}

}  // namespace warpbook::exercise
