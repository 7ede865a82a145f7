#include "tools/marker/runner/process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <climits>
#include <csignal>
#include <cstdlib>
#include <ctime>

#include "common/base/error.hpp"
#include "tools/marker/runner/janitor.hpp"
#include "tools/marker/runner/usage.hpp"

namespace warpbook::exercise {
namespace {

using Limit = Ending::Limit;

constexpr int look_every_ms = 20;

double now() {
    timespec time{};
    clock_gettime(CLOCK_MONOTONIC, &time);
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) * 1e-9;
}

std::vector<char*> pointers_to(const std::vector<std::string>& words) {
    std::vector<char*> pointers(words.size() + 1);
    std::transform(words.begin(), words.end(), pointers.begin(),
                   [](const std::string& word) { return const_cast<char*>(word.c_str()); });
    return pointers;
}

// Between fork and exec, another thread may hold any lock. So this makes system calls only.
bool prepare_child(const Job& job, pid_t group, int output) {
    if (setpgid(0, group) != 0 || dup2(output, STDOUT_FILENO) < 0 ||
        dup2(output, STDERR_FILENO) < 0) {
        return false;
    }
    if (syscall(SYS_close_range, 3U, ~0U, 0U) != 0) {
        for (int descriptor = 3; descriptor < 4096; ++descriptor) {
            close(descriptor);
        }
    }
    close(STDIN_FILENO);
    bool ready = open("/dev/null", O_RDONLY) == STDIN_FILENO && chdir(job.folder.c_str()) == 0;
    for (const std::string& file : job.files) {
        ready = ready && open(file.c_str(), O_RDWR | O_CREAT, 0600) >= 0;
    }
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, nullptr);
    for (const int number : {SIGPIPE, SIGXCPU, SIGXFSZ}) {
        signal(number, SIG_DFL);
    }
    const rlimit no_core{0, 0};
    setrlimit(RLIMIT_CORE, &no_core);
    // The kernel's limit on time is for a process that the watch has lost sight of.
    if (const rlim_t seconds = job.limits.cpu_seconds; seconds != 0) {
        const rlimit cpu{seconds + 1, seconds + 2};
        setrlimit(RLIMIT_CPU, &cpu);
    }
    if (const rlim_t bytes = job.limits.file_bytes; bytes != 0) {
        const rlimit size{bytes, bytes};
        setrlimit(RLIMIT_FSIZE, &size);
    }
    return ready;
}

pid_t start(const Job& job, pid_t group, int output) {
    const std::string program = find_program(job.command[0]);
    if (program.empty()) {
        throw Failure("cannot start " + job.command[0] + ": there is no such program");
    }
    const std::vector<char*> words = pointers_to(job.command);
    const std::vector<char*> environment = pointers_to(job.environment);
    const pid_t child = fork();
    if (child < 0) {
        fail_to("start " + program);
    }
    if (child == 0) {
        if (prepare_child(job, group, output)) {
            execve(program.c_str(), words.data(), environment.data());
        }
        _exit(127);
    }
    return child;
}

class Watch {
public:
    Watch(pid_t child, const Job& job) : child_(child), limits_(job.limits), folder_(job.folder) {}

    Limit look() {
        // A long gap means that the marker itself was suspended, which is not the job's fault.
        const double passed = std::min(now() - last_look_, 0.5);
        if (passed * 1000 < look_every_ms) {
            return Limit::none;
        }
        last_look_ = now();
        const Usage usage = usage_of(child_);
        wall_ += passed;
        asleep_ = usage.awake || usage.cpu_seconds != cpu_ ? 0 : asleep_ + passed;
        cpu_ = usage.cpu_seconds;
        const auto over = [](auto used, auto most) { return most != 0 && used > most; };
        if (limits_.folder_bytes != 0 && is_fuller_than(folder_, limits_.folder_bytes)) {
            return Limit::folder;
        }
        return over(usage.processes, limits_.processes)         ? Limit::processes
               : over(usage.memory_bytes, limits_.memory_bytes) ? Limit::memory
               : over(cpu_, limits_.cpu_seconds)                ? Limit::cpu
               : over(asleep_, limits_.asleep_seconds)          ? Limit::sleep
               : over(wall_, limits_.wall_seconds)              ? Limit::wall
                                                                : Limit::none;
    }

private:
    pid_t child_;
    Limits limits_;
    std::string folder_;
    double last_look_ = now();
    double wall_ = 0;
    double asleep_ = 0;
    double cpu_ = 0;
};

// Appends what one read gives. False if that is nothing.
bool read_some(int descriptor, std::string& text) {
    char buffer[65536];
    const ssize_t bytes = read(descriptor, buffer, sizeof buffer);
    text.append(buffer, std::max<ssize_t>(bytes, 0));
    return bytes > 0;
}

}  // namespace

Ending run_job(const Job& job) {
    // The job joins the janitor's process group, so all of it ends when the janitor is let go.
    const Janitor janitor("kill -KILL 0");
    Pipe output;
    fcntl(output.reader(), F_SETFL, O_NONBLOCK);
    const pid_t child = start(job, janitor.group(), output.writer());
    output.close_writer();

    Ending ending;
    Watch watch(child, job);
    const auto has_said_too_much = [&] {
        return job.limits.output_bytes != 0 && ending.output.size() > job.limits.output_bytes;
    };
    int status = 0;
    pollfd waiting{output.reader(), POLLIN, 0};
    while (ending.limit == Limit::none && waitpid(child, &status, WNOHANG) == 0) {
        // Once the output is closed, the end is near.
        if (poll(&waiting, 1, waiting.fd < 0 ? 1 : look_every_ms) > 0 &&
            !read_some(waiting.fd, ending.output)) {
            waiting.fd = -1;
        }
        ending.limit = has_said_too_much() ? Limit::output : watch.look();
    }
    kill(-janitor.group(), SIGKILL);
    if (ending.limit != Limit::none) {
        kill(child, SIGKILL);
        while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
        }
    }
    while (!has_said_too_much() && read_some(output.reader(), ending.output)) {
    }
    ending.status = WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
    if (ending.limit == Limit::none) {
        ending.limit = has_said_too_much()              ? Limit::output
                       : ending.status == 128 + SIGXCPU ? Limit::cpu
                       : ending.status == 128 + SIGXFSZ ? Limit::file
                                                        : Limit::none;
    }
    return ending;
}

std::string describe_limit(Limit limit, const Limits& limits) {
    const auto mebibytes = [](std::size_t bytes) { return std::to_string(bytes >> 20) + " MiB"; };
    switch (limit) {
        case Limit::cpu:
            return "ran out of time: it used more than " + std::to_string(limits.cpu_seconds) +
                   " s of the processor";
        case Limit::wall:
            return "ran out of time: it took more than " + std::to_string(limits.wall_seconds) +
                   " s";
        case Limit::sleep:
            return "ran out of time: it slept or waited for more than " +
                   std::to_string(limits.asleep_seconds) + " s";
        case Limit::memory:
            return "used more than " + mebibytes(limits.memory_bytes) + " of memory";
        case Limit::output:
            return "printed more than " + mebibytes(limits.output_bytes) + " of output";
        case Limit::file:
            return "wrote a file of more than " + mebibytes(limits.file_bytes);
        case Limit::folder:
            return "filled its folder with more than " + mebibytes(limits.folder_bytes);
        case Limit::processes:
            return "started more than " + std::to_string(limits.processes) + " processes";
        default:
            return "";
    }
}

std::string variable(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

std::string resolved(const std::string& path) {
    char real[PATH_MAX];
    return realpath(path.c_str(), real) != nullptr ? real : "";
}

std::string find_program(const std::string& name) {
    if (name.find('/') != std::string::npos) {
        const std::string path = name[0] == '/' ? name : resolved(".") + "/" + name;
        return access(path.c_str(), X_OK) == 0 ? path : "";
    }
    const std::string folders = variable("PATH") + ":";
    for (std::size_t at = 0; at < folders.size(); at = folders.find(':', at) + 1) {
        std::string path = folders.substr(at, folders.find(':', at) - at);
        if (path = find_program(path.append("/").append(name)); !path.empty()) {
            return path;
        }
    }
    return "";
}

std::string contents_of(const std::string& path) {
    std::string text;
    if (const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC); file >= 0) {
        while (read_some(file, text)) {
        }
        close(file);
    }
    return text;
}

}  // namespace warpbook::exercise
