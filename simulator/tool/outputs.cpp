#include "outputs.hpp"

#include <sys/stat.h>

#include "source_names.hpp"
#include "translator/files.hpp"
#include "translator/translate.hpp"

namespace warpsim {
namespace {

// The sources with their headers, and the files that the program itself is pointed to.
std::vector<std::string> inputs_of(const Options& options) {
    std::vector<std::string> inputs = {"/dev/stdin"};
    for (const std::string& file : options.files) {
        inputs.push_back(file);
        if (is_file(file) && !is_for_linker(file)) {
            const std::vector<std::string> headers = files_reached(file, options.include_folders);
            inputs.insert(inputs.end(), headers.begin(), headers.end());
        }
    }
    for (const std::string& argument : options.program_arguments) {
        inputs.push_back(argument);
        inputs.push_back(argument.substr(argument.find('=') + 1));  // --input=FILE
    }
    return inputs;
}

// Code is named like a source. It may replace what the same command made earlier.
bool may_hold_code(const std::string& path, const Options& options) {
    if (options.command != "nvcc") {
        return !is_file(path) || is_translation(path) ||
               (options.command == "instrument" && path.ends_with(".o"));
    }
    if (options.goal == Goal::preprocessed) return !is_file(path);
    // A link may hide a source behind such a name.
    return options.goal != Goal::program && is_for_linker(is_file(path) ? real_path(path) : path);
}

}  // namespace

void require_nothing_lost(const Options& options) {
    const std::pair<const char*, const std::string&> outputs[] = {
        {"--keep", options.keep},
        {"--json", options.json},
        {"--html", options.html},
        {options.command == "nvcc" ? "-MF" : "--depfile", options.depfile},
        {"-o", options.output}};
    for (const auto& [option, path] : outputs) {
        const std::string start = std::string("warpsim: ") + option + " " + path;
        const char* advice = "; give the option a name of its own";
        if (is_file(path)) {
            for (const std::string& input : inputs_of(options)) {
                if (is_same_file(path, input)) {
                    throw InputError(std::string(start)
                                         .append(" would overwrite ")
                                         .append(input)
                                         .append(advice));
                }
            }
        }
        if (names_a_source(path) && !(&path == &options.output && may_hold_code(path, options))) {
            throw InputError(std::string(start).append(" names a source file").append(advice));
        }
    }
}

void deliver(const std::string& file, const std::string& output) {
    struct stat status = {};
    stat(file.c_str(), &status);
    write_file(output, read_source(file));
    if (is_file(output)) chmod(output.c_str(), status.st_mode);
}

}  // namespace warpsim
