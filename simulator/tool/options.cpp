#include "options.hpp"

#include "dialect.hpp"
#include "source_names.hpp"
#include "translator/files.hpp"

namespace warpsim {

const char* const usage = R"(warpsim runs CUDA programs on the CPU.

usage: warpsim run FILE.cu [MORE FILES] [-I FOLDER] [-D NAME[=VALUE]] [-- ARGUMENTS]
       warpsim trace FILE.cu [the same] [--json FILE] [--html FILE] [--sample N] [--limit N]
       warpsim translate FILE.cu -o FILE.cpp [-I FOLDER] [--depfile FILE]
       warpsim instrument FILE.cu -o FILE.o [-I FOLDER] [-D NAME[=VALUE]] [--depfile FILE]

run        compiles the files (.cu, .cpp, .c, .o, .a) and runs the program
trace      does the same, counts each line's memory traffic, and looks for races and other faults
translate  writes the C++ that a .cu file becomes, for a build system
instrument compiles a .cu file for tracing, for a build system. With -o FILE.pch it precompiles a
           header, which --precompiled FILE.pch then gives to instrument or trace

options of run and trace:
  --keep FILE  write the program to FILE instead of running it

options of trace:
  --json FILE  also write the report as JSON
  --html FILE  also write it as a page that draws each line's worst request
  --sample N   trace only N blocks of each launch, and estimate the counts
  --limit N    stop a block after N loop iterations, calls and accesses (default: 100000000)

nvcc's usual options (-O2, -arch=sm_75, -std=c++17, -lm and so on) are accepted.

environment:
  WARPSIM_THREADS    how many cores run blocks (default: all)
  WARPSIM_MEMORY_MB  the simulated device's memory (default: half the machine's, up to 8192)
  WARPSIM_CLANG      the clang, 15 or later, that compiles .cu files (default: the newest found);
                     with `off`, run translates them to C++ instead
  WARPSIM_CXX        the compiler for other files (default: the one that built warpsim)

The exit status is the program's own, or 1 if a trace has a finding, or 2 for bad usage and
compile errors.
)";

namespace {

[[noreturn]] void refuse(const std::string& problem) {
    throw InputError("warpsim: " + problem + " (see warpsim --help)");
}

// The value of the option at `at`: the rest of -Ifolder, or else the next argument.
std::string take_value(const std::vector<std::string>& arguments, size_t& at, size_t name_length) {
    if (arguments[at].size() > name_length) {
        return arguments[at].substr(name_length);
    }
    if (at + 1 == arguments.size() || arguments[at + 1].empty()) {
        refuse(arguments[at] + " needs a value");
    }
    return arguments[++at];
}

// Takes --name VALUE or --name=VALUE. False if the argument is no option of a trace.
bool take_trace_option(const std::vector<std::string>& arguments, size_t& at, Options& options) {
    const std::string& argument = arguments[at];
    const std::string name = argument.substr(0, argument.find('='));
    std::string* value = name == "--json"     ? &options.json
                         : name == "--html"   ? &options.html
                         : name == "--sample" ? &options.sample
                         : name == "--limit"  ? &options.limit
                                              : nullptr;
    if (value == nullptr) {
        return false;
    }
    if (options.command != "trace") {
        refuse(name + " is an option of warpsim trace");
    }
    *value = name == argument ? take_value(arguments, at, name.size())
                              : argument.substr(name.size() + 1);
    if (value->empty() || value->starts_with("--")) {
        refuse(name + " needs a value");
    }
    return true;
}

}  // namespace

std::vector<std::string> user_flags(const Options& options) {
    std::vector<std::string> flags;
    for (const std::string& folder : options.include_folders)
        flags.insert(flags.end(), {"-I", folder});
    for (const std::string& definition : options.definitions)
        flags.insert(flags.end(), {"-D", definition});
    return flags;
}

Options parse_options(const std::vector<std::string>& arguments) {
    Options options;
    for (size_t at = 0; at < arguments.size(); ++at) {
        const std::string& argument = arguments[at];
        const bool compiling = options.command != "translate";
        const bool running = compiling && options.command != "instrument";
        if (argument == "--help" || argument == "-h" || (at == 0 && argument == "help")) {
            options.command = "help";
            return options;
        }
        if (at == 0) {
            if (argument != "run" && argument != "trace" && argument != "translate" &&
                argument != "instrument") {
                refuse("unknown command '" + argument + "'; try: warpsim run FILE.cu");
            }
            options.command = argument;
        } else if (running && argument == "--") {
            options.program_arguments.assign(arguments.begin() + at + 1, arguments.end());
            break;
        } else if (argument.starts_with("-I")) {
            options.include_folders.push_back(take_value(arguments, at, 2));
        } else if (compiling && argument.starts_with("-D")) {
            options.definitions.push_back(take_value(arguments, at, 2));
        } else if (running && argument == "--keep") {
            options.keep = take_value(arguments, at, argument.size());
            if (options.keep.starts_with('-') || names_a_source(options.keep)) {
                refuse(
                    "--keep would overwrite " + options.keep +
                    " with the program; unlike nvcc's, it takes the program's name: --keep NAME");
            }
        } else if (!running && argument == "-o") {
            options.output = take_value(arguments, at, argument.size());
        } else if ((options.command == "instrument" || options.command == "trace") &&
                   argument == "--precompiled") {
            options.precompiled = take_value(arguments, at, argument.size());
        } else if (!running && argument == "--depfile") {
            options.depfile = take_value(arguments, at, argument.size());
        } else if (take_trace_option(arguments, at, options) ||
                   (compiling && take_nvcc_option(arguments, at, options))) {
            continue;
        } else if (argument.starts_with('-')) {
            refuse("unknown option '" + argument +
                   (running ? "'; the program's own go after --" : "'"));
        } else {
            options.files.push_back(argument);
        }
    }
    if (options.files.empty()) {
        refuse("name a source file: warpsim run FILE.cu");
    }
    if ((options.command == "translate" || options.command == "instrument") &&
        (options.files.size() != 1 || options.output.empty())) {
        refuse(options.command + " takes one file, and -o " +
               (options.command == "translate" ? "FILE.cpp" : "FILE.o"));
    }
    const std::string of_trace = options.json + options.html + options.sample + options.limit;
    if (!options.keep.empty() && (!of_trace.empty() || !options.program_arguments.empty())) {
        refuse(
            "--keep runs nothing; give the program its arguments and WARPSIM_TRACE_ variables "
            "when you run it");
    }
    return options;
}

}  // namespace warpsim
