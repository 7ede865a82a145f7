#include "tools/bench/child.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "common/base/error.hpp"
#include "common/io/json.hpp"
#include "common/io/text.hpp"
#include "common/program/recording.hpp"

namespace warpbook::bench {
namespace {

std::string program_of(const std::string& chapter) {
    std::string self(4096, '\0');
    const ssize_t length = readlink("/proc/self/exe", self.data(), self.size());
    self.resize(length > 0 ? length : 0);
    return self.substr(0, self.rfind('/') + 1) + "warpbook-" + chapter;
}

class ScratchFile {
public:
    ScratchFile() {
        const char* folder = std::getenv("TMPDIR");
        path_ = fmt::format("{}/warpbook-bench-XXXXXX",
                            folder != nullptr && *folder != '\0' ? folder : "/tmp");
        descriptor_ = mkostemp(path_.data(), O_CLOEXEC);
        if (descriptor_ < 0) {
            throw Failure(fmt::format("cannot create {}: {}", path_, std::strerror(errno)));
        }
    }
    ScratchFile(const ScratchFile&) = delete;
    ScratchFile& operator=(const ScratchFile&) = delete;
    ~ScratchFile() {
        close(descriptor_);
        unlink(path_.c_str());
    }

    [[nodiscard]] const std::string& path() const { return path_; }
    [[nodiscard]] int descriptor() const { return descriptor_; }
    [[nodiscard]] std::string contents() const { return read_text_file(path_, max_json_bytes); }

private:
    std::string path_;
    int descriptor_ = -1;
};

// A running program. It does not outlive this object, or this process.
class Child {
public:
    Child(std::vector<std::string> command, int output) {
        if (access(command[0].c_str(), X_OK) != 0) {
            throw Failure(fmt::format("cannot run {}: {}", command[0], std::strerror(errno)));
        }
        std::vector<char*> arguments(command.size() + 1);
        for (std::size_t i = 0; i < command.size(); ++i) {
            arguments[i] = command[i].data();
        }
        std::fflush(stdout);
        id_ = fork();
        if (id_ == 0) {
            prctl(PR_SET_PDEATHSIG, SIGKILL);
            dup2(output, STDOUT_FILENO);
            execv(arguments[0], arguments.data());
            _exit(127);
        }
        if (id_ < 0) {
            throw Failure(fmt::format("cannot start {}: {}", command[0], std::strerror(errno)));
        }
    }
    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;
    ~Child() {
        if (id_ > 0) {
            kill(id_, SIGKILL);
            waitpid(id_, nullptr, 0);
        }
    }

    // Waits for the end, and says how it came: "" for exit status 0. Meanwhile it asks, and once
    // more at the end, whether the program has made progress.
    std::string wait(int patience, const std::function<bool()>& has_progressed) {
        int status = 0;
        for (double last_progress = wall_seconds(); id_ > 0;) {
            usleep(20'000);
            if (waitpid(id_, &status, WNOHANG) != 0) {
                id_ = 0;
            }
            if (has_progressed()) {
                last_progress = wall_seconds();
            } else if (id_ > 0 && wall_seconds() - last_progress > patience) {
                return fmt::format("was stopped after {} s (see --timeout)", patience);
            }
        }
        if (WIFSIGNALED(status)) {
            return fmt::format("was killed: {}", strsignal(WTERMSIG(status)));
        }
        return status == 0 ? "" : fmt::format("exited with status {}", WEXITSTATUS(status));
    }

private:
    pid_t id_ = 0;
};

}  // namespace

std::vector<std::string> ask_for_cases(const std::string& chapter) {
    const ScratchFile list;
    Child child({program_of(chapter), "--bench", "--all", "--list"}, list.descriptor());
    if (const std::string ending = child.wait(60, [] { return false; }); !ending.empty()) {
        throw Failure(fmt::format("asked for its cases, warpbook-{} {}", chapter, ending));
    }
    return split_names(list.contents(), '\n');
}

std::string run_chapter_bench(const std::string& chapter, std::vector<std::string> options,
                              int patience, const std::function<void(const Results&)>& report) {
    const ScratchFile json;
    options.insert(options.begin(),
                   {program_of(chapter), "--bench", "--all", "--json", json.path()});
    std::string seen;
    return Child(options, STDOUT_FILENO).wait(patience, [&] {
        // The program renames each version into place, so this is never half of one.
        const std::string text = json.contents();
        if (text == seen) {
            return false;
        }
        seen = text;
        report(parse_results(text, "the results of " + chapter));
        return true;
    });
}

}  // namespace warpbook::bench
