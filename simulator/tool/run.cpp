#include "run.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <filesystem>

#include "../trace/settings.hpp"
#include "diagnostics.hpp"
#include "dialect.hpp"
#include "files.hpp"
#include "installation.hpp"
#include "toolchain.hpp"
#include "translate.hpp"

extern char** environ;

namespace warpsim {
namespace {

using Command = std::vector<std::string>;

class TemporaryFolder {
public:
    TemporaryFolder() {
        const char* parent = std::getenv("TMPDIR");
        path_ =
            std::string(parent != nullptr && *parent != '\0' ? parent : "/tmp") + "/warpsim-XXXXXX";
        if (mkdtemp(path_.data()) == nullptr) {
            throw InputError("warpsim: cannot make a folder in " + folder_of(path_) + ": " +
                             std::strerror(errno));
        }
    }

    ~TemporaryFolder() {
        std::error_code ignored;
        std::filesystem::remove_all(path_, ignored);
    }

    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;

    [[nodiscard]] std::string file(const std::string& name) const { return path_ + "/" + name; }

private:
    std::string path_;
};

volatile sig_atomic_t child = 0;
volatile sig_atomic_t interruption = 0;

// Ctrl-C or a kill ends the child, and leaves warpsim the time to remove its folder.
void pass_on(int signal) {
    interruption = signal;
    if (child != 0) {
        kill(child, signal);
    }
}

// Runs a command without a shell. A signal N that ends it gives status 128 + N.
int execute(const Command& command, const posix_spawn_file_actions_t* actions = nullptr) {
    std::vector<char*> argv;
    for (const std::string& argument : command) {
        argv.push_back(const_cast<char*>(argument.c_str()));
    }
    argv.push_back(nullptr);
    pid_t started = 0;
    if (const int error = posix_spawnp(&started, argv[0], actions, nullptr, argv.data(), environ)) {
        const char* advice = error == ENOENT ? "; warpsim needs a C++20 compiler, such as g++" : "";
        throw InputError("warpsim: cannot start " + command[0] + ": " + std::strerror(error) +
                         advice);
    }
    child = started;
    if (interruption != 0) {
        kill(started, interruption);
    }
    int status = 0;
    while (waitpid(started, &status, 0) < 0 && errno == EINTR) {
    }
    child = 0;
    if (WIFSIGNALED(status) && interruption == 0 && WTERMSIG(status) != SIGPIPE) {
        std::fprintf(stderr, "warpsim: the program was ended by a signal: %s\n",
                     strsignal(WTERMSIG(status)));
    }
    return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}

// The compiler with the user's -I and -D.
Command compiler(const Options& options) {
    Command command = options.command == "trace" ? Command{find_trace_compiler(), "-O1"}
                                                 : Command{find_compiler(), "-O3"};
    for (const std::string& folder : options.include_folders) {
        command.insert(command.end(), {"-I", folder});
    }
    for (const std::string& definition : options.definitions) {
        command.insert(command.end(), {"-D", definition});
    }
    return command;
}

void compile(const Command& command) {
    const TemporaryFolder folder;
    const std::string log = folder.file("messages");
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, log.c_str(), O_WRONLY | O_CREAT,
                                     0600);
    const int status = execute(command, &actions);
    posix_spawn_file_actions_destroy(&actions);
    std::fputs(tidy_diagnostics(read_source(log), find_runtime().headers).c_str(), stderr);
    if (status != 0) {
        throw InputError(interruption != 0 ? "warpsim: interrupted"
                                           : "warpsim: the program did not compile");
    }
}

// What to hand the C++ compiler for one of the user's files.
std::string prepare(const std::string& file, const std::string& stem, const Options& options) {
    std::string real = real_path(file);
    if (file.ends_with(".cu")) {
        translate(file, stem + ".cpp", options.include_folders, options.files);
        return stem + ".cpp";
    }
    if (file.ends_with(".c")) {
        Command command = compiler(options);
        if (const std::string wrapper = wrapper_for_c(file, options.include_folders);
            !wrapper.empty()) {
            write_file(stem + ".cpp", wrapper);
            command.insert(command.end(), {"-std=gnu++20", "-fpermissive", "-w", "-isystem",
                                           find_runtime().headers, stem + ".cpp"});
        } else {
            command.insert(command.end(), {"-x", "c", real});
        }
        command.insert(command.end(), {"-D__WARPSIM__", "-c", "-o", stem + ".o"});
        compile(command);
        return stem + ".o";
    }
    if (!file.ends_with(".cpp") && !file.ends_with(".cc") && !file.ends_with(".cxx") &&
        !is_compiled(file)) {
        throw InputError("warpsim: " + file +
                         " is not a .cu, .cpp, .cc, .cxx or .c file, nor a .o or .a file; the "
                         "program's own arguments go after --");
    }
    return real;
}

// The traced program reads its options from the environment. It would refuse bad ones itself, but
// only after the wait for the compiler.
void prepare_trace(const Options& options, const Runtime& runtime) {
    if (*toolchain::trace_problem != '\0') {
        throw InputError(std::string("warpsim: this build cannot trace: ") +
                         toolchain::trace_problem);
    }
    if (!is_file(runtime.trace_library)) {
        throw InputError("warpsim: " + runtime.trace_library +
                         " is missing; build the target warpsim_trace");
    }
    if (std::ranges::none_of(options.files,
                             [](const std::string& file) { return file.ends_with(".cu"); })) {
        throw InputError("warpsim: only .cu files are traced, and none is named");
    }
    setenv("WARPSIM_TRACE_JSON", options.json.c_str(), 1);
    setenv("WARPSIM_TRACE_HTML", options.html.c_str(), 1);
    setenv("WARPSIM_TRACE_SAMPLE", options.sample.c_str(), 1);
    setenv("WARPSIM_TRACE_LIMIT", options.limit.c_str(), 1);
    try {
        trace::Settings::from_environment();
    } catch (const std::runtime_error& error) {
        throw InputError(std::string("warpsim: ") + error.what());
    }
}

// Adds the user's files to the command that links them, the .cu files instrumented. Those go first,
// because of several copies of an inline function the linker keeps the first.
void add_traced_files(Command& build, const Options& options, const TemporaryFolder& folder) {
    Command plain;
    Command traced;
    for (size_t i = 0; i < options.files.size(); ++i) {
        const std::string stem = folder.file(std::to_string(i));
        const std::string source = prepare(options.files[i], stem, options);
        const bool has_kernels = options.files[i].ends_with(".cu");
        (has_kernels ? traced : plain).push_back(is_compiled(source) ? source : stem + ".o");
        if (!is_compiled(source)) {
            Command command = build;
            if (has_kernels) {
                command.insert(command.end(), std::begin(toolchain::trace_flags),
                               std::end(toolchain::trace_flags));
            }
            command.insert(command.end(), {"-c", source, "-o", stem + ".o"});
            compile(command);
        }
    }
    build.insert(build.end(), traced.begin(), traced.end());
    build.insert(build.end(), plain.begin(), plain.end());
    build.insert(build.end(), std::begin(toolchain::trace_link_flags),
                 std::end(toolchain::trace_link_flags));
}

void keep(const std::string& program, const Options& options) {
    struct stat status = {};
    stat(program.c_str(), &status);
    write_file(options.keep, read_source(program));
    if (is_file(options.keep)) {
        chmod(options.keep.c_str(), status.st_mode);
    }
}

}  // namespace

int build_and_run(const Options& options) {
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        if (std::signal(signal, pass_on) == SIG_IGN) {
            std::signal(signal, SIG_IGN);
        }
    }
    const TemporaryFolder folder;
    const Runtime runtime = find_runtime();
    const std::string program = folder.file("program");

    // Programs from elsewhere pun types freely, hence -fno-strict-aliasing.
    Command build = compiler(options);
    build.insert(build.end(),
                 {"-std=gnu++20", "-D__WARPSIM__", "-fno-strict-aliasing", "-pthread", "-isystem",
                  runtime.headers, "-idirafter", toolchain::boost_headers});
    build.insert(build.end(), std::begin(tolerant_flags), std::end(tolerant_flags));
    if (options.command == "trace") {
        prepare_trace(options, runtime);
        add_traced_files(build, options, folder);
        build.insert(build.end(), {runtime.trace_library, runtime.report_library,
                                   library_or_name(toolchain::dw_library, "dw"),
                                   library_or_name(toolchain::elf_library, "elf")});
    } else {
        build.insert(build.end(), std::begin(toolchain::kernel_flags),
                     std::end(toolchain::kernel_flags));
        const Command processor = processor_flags();
        build.insert(build.end(), processor.begin(), processor.end());
        for (size_t i = 0; i < options.files.size(); ++i) {
            build.push_back(prepare(options.files[i], folder.file(std::to_string(i)), options));
        }
    }
    build.insert(build.end(),
                 {runtime.library, library_or_name(toolchain::boost_context, "boost_context"), "-o",
                  program});
    if (is_file(toolchain::boost_context)) {
        build.insert(build.end(),
                     {"-Xlinker", "-rpath", "-Xlinker", folder_of(toolchain::boost_context)});
    }
    build.insert(build.end(), options.host_flags.begin(), options.host_flags.end());
    compile(build);
    if (!options.keep.empty()) {
        keep(program, options);
        return 0;
    }

    Command run = options.program_arguments;
    run.insert(run.begin(), program);
    return execute(run);
}

}  // namespace warpsim
