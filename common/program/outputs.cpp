#include "common/program/outputs.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <filesystem>
#include <set>

#include "common/base/error.hpp"
#include "common/io/output_file.hpp"

namespace warpbook {
namespace {

namespace fs = std::filesystem;

// "png", "npy" or "csv" if the name ends so, and otherwise "".
std::string format_named_by(const std::string& path) {
    const std::string extension = extension_of(path);
    const bool known = extension == ".png" || extension == ".npy" || extension == ".csv";
    return known ? extension.substr(1) : "";
}

std::string choose_format(const Options& options) {
    std::string named = format_named_by(options.output);
    if (!named.empty() && !options.format.empty() && named != options.format) {
        throw InputError(fmt::format("--format is {}, but --output {} ends in .{}", options.format,
                                     options.output, named));
    }
    if (!options.format.empty()) return options.format;
    if (!named.empty()) return named;
    if (!is_stream(options.output)) {
        throw InputError(
            fmt::format("--output {}: the name must end in .png, .npy or .csv", options.output));
    }
    // After `> counts.csv`, /dev/stdout is a link to that file.
    std::error_code no_file;
    named = format_named_by(fs::canonical(options.output, no_file));
    return !named.empty() ? named : options.bench ? "csv" : "png";
}

bool is_stdout(const std::string& path) {
    struct stat named = {};
    struct stat out = {};
    return is_stream(path) && stat(path.c_str(), &named) == 0 && fstat(STDOUT_FILENO, &out) == 0 &&
           named.st_dev == out.st_dev && named.st_ino == out.st_ino;
}

// A report printed into the middle of a picture would spoil both.
void keep_stdout_for_output(Options& options) {
    if (isatty(STDOUT_FILENO) != 0 && options.format != "csv") {
        throw InputError(fmt::format(
            "a terminal cannot show a .{} file: add `> FILE` or a pipe, or give --format csv",
            options.format));
    }
    options.output = fmt::format("/dev/fd/{}", fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 3));
    dup2(STDERR_FILENO, STDOUT_FILENO);
}

}  // namespace

void prepare_outputs(Options& options) {
    std::set<fs::path> places;
    for (const std::string& path : {options.output, options.json, options.html}) {
        if (path.empty()) continue;
        require_writable(path);
        if (!is_stream(path) && !places.insert(fs::weakly_canonical(fs::absolute(path))).second) {
            throw InputError(fmt::format("two outputs cannot both go to '{}'", path));
        }
    }
    if (options.output.empty()) return;
    options.format = choose_format(options);
    if (options.bench && options.format != "csv") {
        throw InputError("--bench writes a table, so its --output must end in .csv");
    }
    if (is_stdout(options.output)) keep_stdout_for_output(options);
}

}  // namespace warpbook
