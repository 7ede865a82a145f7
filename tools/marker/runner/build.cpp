#include "tools/marker/runner/build.hpp"

#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/error.hpp"
#include "common/base/system.hpp"
#include "common/base/text.hpp"
#include "embedded/driver_text.hpp"
#include "runner_paths.hpp"
#include "tools/marker/runner/limits.hpp"

namespace warpbook::exercise {
namespace {

using Words = std::vector<std::string>;
constexpr std::size_t npos = std::string::npos;

constexpr Limits tracer_build_limits = {.cpu_seconds = 20,
                                        .wall_seconds = 240,
                                        .memory_bytes = std::size_t{1} << 30,
                                        .output_bytes = 1 << 20,
                                        .file_bytes = 64 << 20,
                                        .folder_bytes = 128 << 20,
                                        .processes = 32};
constexpr Limits gpu_build_limits = {.wall_seconds = 240, .output_bytes = 1 << 20};
constexpr std::size_t most_complaint_bytes = 6000;

constexpr const char* wrapper_file = "warpbook_wrapper.cu";
constexpr const char* wrapper = R"(#include "entry.hpp"
#define main warpbook_unused_main
#include "warpbook_answer.cu"
namespace warpbook_driver { Entry warpbook_entry() { return warpbook_entry_of(::solve); } }
)";

Words split(const std::string& text, const char* separators) {
    Words words;
    for (std::size_t at = text.find_first_not_of(separators); at != npos;) {
        const std::size_t end = text.find_first_of(separators, at);
        words.push_back(text.substr(at, end - at));
        at = text.find_first_not_of(separators, end);
    }
    return words;
}

Command confined_build(const ScratchFolder& folder, const Words& words) {
    const Words toolchain(std::begin(paths::toolchain), std::end(paths::toolchain));
    for (const std::string& path : toolchain) {
        if (access(path.c_str(), R_OK) != 0) {
            throw Failure(path + " is missing; build the target warpbook-exercise again");
        }
    }
    return confine({words, {}, folder.path(), {}, tracer_build_limits}, toolchain);
}

Command tracer_build(const ScratchFolder& folder) {
    return confined_build(folder,
                          {paths::warpsim, "trace", wrapper_file, paths::driver, "-fmad=false",
                           "--precompiled", paths::precompiled, "--keep", program_file});
}

// CUDAARCHS is a list as CMake reads it: "native", "all", "86;90" or "90-real".
Words architecture_flags() {
    Words flags;
    for (const std::string& entry : split(variable("CUDAARCHS"), "; ")) {
        if (entry[0] < '0' || entry[0] > '9') return {"-arch=" + entry};
        const std::string number = entry.substr(0, entry.find('-'));
        flags.push_back(fmt::format("-gencode=arch=compute_{0},code=[sm_{0},compute_{0}]", number));
    }
    return flags.empty() ? Words{"-arch=native"} : flags;
}

Command gpu_build(const ScratchFolder& folder) {
    if (gpu_compiler().empty()) {
        throw Failure("there is no compiler for a GPU: WARPBOOK_NVCC is not set");
    }
    folder.write("driver.cpp", driver_text::driver_cpp);
    folder.write("protocol.hpp", driver_text::protocol_hpp);
    // As on the simulator, a multiply and an add are fused only where the code says fmaf.
    Words command = {gpu_compiler(), "-std=c++20", "-O2", "-fmad=false"};
    for (const Words& more : {architecture_flags(), split(variable("CUDAFLAGS"), " \t"),
                              Words{wrapper_file, "driver.cpp", "-o", program_file}}) {
        command.insert(command.end(), more.begin(), more.end());
    }
    Words environment = whole_environment();
    std::erase_if(environment, [](const std::string& one) { return one.starts_with("TMPDIR="); });
    environment.push_back("TMPDIR=" + folder.path());
    return {command, environment, folder.path(), {}, gpu_build_limits};
}

// The compiler's messages, without those about the wrapper, the tools' own files and options.
std::string complaint_in(const std::string& output) {
    std::string complaint;
    bool has_error = false;
    bool hidden = false;
    for (const std::string& line : split(output, "\n")) {
        const auto has = [&](const char* part) { return line.find(part) != npos; };
        // The linker's idea of the place is a temporary file.
        const std::string undefined = "undefined reference to ";
        if (const std::size_t at = line.find(undefined); at != npos && line[0] != ' ') {
            return "the answer uses something that it never defines: " +
                   line.substr(at + undefined.size(), 1000);
        }
        if (has("' file not found")) {
            return line.substr(0, 1000) +
                   "\nAn answer is one file. It may include the headers of CUDA and of C and C++, "
                   "but none of the course's or of your own.";
        }
        const bool is_error = has(": error") || has(": fatal error");
        if (line[0] != ' ') {
            const bool in_wrapper = has(wrapper_file) || line.starts_with("entry.hpp");
            if (!has_error && in_wrapper && is_error) {
                return has("solve") || has("warpbook_entry_of")
                           ? "the answer must define one function `void solve(...)`, outside any "
                             "namespace, and neither overloaded nor a template"
                           : std::string(answer_file) +
                                 ": error: the file ends too soon; look for a missing } or ;";
            }
            const bool offers_an_option = has("use -f") || has("[-ferror-limit");
            hidden =
                in_wrapper || offers_an_option || line == "warpsim: the program did not compile";
            has_error |= is_error;
        }
        if (!hidden && complaint.size() > most_complaint_bytes) return complaint + "\n(and more)";
        if (!hidden) {
            complaint.append(complaint.empty() ? "" : "\n").append(line, 0, 1000);
        }
    }
    return complaint.empty() ? "the compiler failed without a message" : complaint;
}

// Returns the complaint, or "".
std::string compile(const Command& command, const ScratchFolder& folder) {
    const Ending ending = run_limited(command);
    if (ending.limit != Ending::Limit::none && ending.limit != Ending::Limit::output) {
        return "the compiler " + describe_limit(ending.limit, command.limits);
    }
    if (ending.status != 0 && ending.output.starts_with("warpbook-confine: ")) {
        throw Failure("the sandbox could not be set up: " + ending.output);
    }
    chmod(folder.file(program_file).c_str(), 0700);  // a confined compiler may not
    return ending.status == 0 ? "" : complaint_in(ending.output);
}

}  // namespace

std::string gpu_compiler() {
    return variable("WARPBOOK_NVCC");
}

std::string build_answer(const ScratchFolder& folder, const std::string& source,
                         Program::Target target) {
    folder.write(answer_file, source + "\n");
    folder.write(wrapper_file, wrapper);
    folder.write("entry.hpp", driver_text::entry_hpp);
    return compile(target == Program::Target::gpu ? gpu_build(folder) : tracer_build(folder),
                   folder);
}

std::string build_for_debugging(const ScratchFolder& folder, const std::string& source,
                                const std::string& name) {
    std::string text = wrapper;
    replace_all(text, answer_file, "answer/" + name);
    folder.write("answer/" + name, source + "\n");
    folder.write(wrapper_file, text);
    folder.write("entry.hpp", driver_text::entry_hpp);
    std::string complaint = compile(
        confined_build(folder, {paths::warpsim, "translate", wrapper_file, "-o", "plain.cpp"}),
        folder);
    if (!complaint.empty()) return complaint;
    return compile(confined_build(folder, {paths::compilers[0],
                                           "-std=gnu++20",
                                           "-g",
                                           "-O0",
                                           "-w",
                                           "-fpermissive",
                                           "-Wno-narrowing",
                                           "-ffp-contract=off",
                                           "-pthread",
                                           "-D__WARPSIM__",
                                           "-isystem",
                                           paths::headers,
                                           "-include",
                                           "warpsim/device.hpp",
                                           "plain.cpp",
                                           "-o",
                                           program_file,
                                           paths::driver,
                                           paths::debugging,
                                           paths::runtime,
                                           paths::boost_context}),
                   folder);
}

std::string for_student(std::string text, const ScratchFolder& folder,
                        const std::string& shown_name) {
    replace_all(text, folder.file(""), "");
    replace_all(text, std::string("./") + answer_file, answer_file);
    replace_all(text, "; or allocate with cudaMallocManaged", "");
    replace_all(text, "; if they do, raise --limit", "");
    replace_all(text, "; if it is right, raise WARPSIM_MEMORY_MB", "");
    replace_all(text, "The HTML and JSON reports have", "The page of --html has");
    replace_all(text, answer_file, shown_name);
    return text;
}

Words whole_environment() {
    Words environment;
    for (char** entry = environ; *entry != nullptr; ++entry) {
        environment.emplace_back(*entry);
    }
    return environment;
}

}  // namespace warpbook::exercise
