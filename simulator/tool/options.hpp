#pragma once

#include <string>
#include <vector>

namespace warpsim {

// What `warpsim nvcc` is to make. If its options name several, the last in this list counts.
enum class Goal { program, device_link, library, objects, preprocessed, dependencies };

// The rule that tells make which headers a file includes: nvcc's -M options.
struct Rule {
    bool comes_with_object = false;
    bool omits_system = false;
    bool has_header_targets = false;
    std::string targets;  // Empty for the object file.
};

struct Options {
    // "run", "trace", "nvcc", "instrument", "translate", "help", or nvcc's "version".
    std::string command;
    bool traces = false;
    std::vector<std::string> files;  // Sources, object files and libraries.
    std::string language;            // Of all the sources, if their endings are not to say.
    std::vector<std::string> include_folders;
    std::vector<std::string> definitions;
    std::vector<std::string> common_flags;  // Others that every compiler gets, such as -U.
    std::vector<std::string> host_flags;    // g++'s own, for .cpp and .c files and for linking.
    std::vector<std::string> linked;  // Object files, libraries and the linker's options, in order.
    std::vector<std::string> program_arguments;
    bool fuses = true;               // Multiplications with additions, as nvcc does by default.
    bool relaxed_constexpr = false;  // Kernels may call the host's constexpr functions.
    bool uses_openmp = false;
    std::string output;
    std::string depfile;
    std::string precompiled;
    std::string keep;  // Where the program goes, if it is not to be run.

    // Of `warpsim nvcc`.
    Goal goal = Goal::program;
    Rule rule;
    std::string output_folder;  // With its last slash; empty for the current one.
    bool runs = false;

    // Of a trace, as they were typed; empty if not given.
    std::string json;
    std::string html;
    std::string sample;
    std::string limit;
};

extern const char* const usage;

// The user's options that every compiler gets: -I, -D and the like.
std::vector<std::string> user_flags(const Options& options);

// Throws InputError on bad usage.
Options parse_options(const std::vector<std::string>& arguments);

}  // namespace warpsim
