#include "tools/ladder/commands.hpp"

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

std::string choose_format(const Request& request) {
    std::string named = format_named_by(request.output);
    if (!named.empty() && !request.format.empty() && named != request.format) {
        throw InputError("--format is {}, but --output {} ends in .{}", request.format,
                         request.output, named);
    }
    if (!request.format.empty()) return request.format;
    if (!named.empty()) return named;
    if (!is_stream(request.output)) {
        throw InputError("--output {}: the name must end in .png, .npy or .csv", request.output);
    }
    // After `> counts.csv`, /dev/stdout is a link to that file.
    std::error_code no_file;
    named = format_named_by(fs::canonical(request.output, no_file));
    return !named.empty() ? named : request.bench ? "csv" : "png";
}

bool is_stdout(const std::string& path) {
    struct stat named = {};
    struct stat out = {};
    return is_stream(path) && stat(path.c_str(), &named) == 0 && fstat(STDOUT_FILENO, &out) == 0 &&
           named.st_dev == out.st_dev && named.st_ino == out.st_ino;
}

// A report printed into the middle of a picture would spoil both.
void keep_stdout_for_output(Request& request) {
    if (isatty(STDOUT_FILENO) != 0 && request.format != "csv") {
        throw InputError(
            "a terminal cannot show a .{} file: add `> FILE` or a pipe, or give --format csv",
            request.format);
    }
    request.output = fmt::format("/dev/fd/{}", fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 3));
    dup2(STDERR_FILENO, STDOUT_FILENO);
}

}  // namespace

void prepare_outputs(Request& request) {
    std::set<fs::path> places;
    for (const std::string& path : {request.output, request.json, request.html}) {
        if (path.empty()) continue;
        require_writable(path);
        if (!is_stream(path) && !places.insert(fs::weakly_canonical(fs::absolute(path))).second) {
            throw InputError("two outputs cannot both go to '{}'", path);
        }
    }
    if (request.output.empty()) return;
    request.format = choose_format(request);
    if (request.bench && request.format != "csv") {
        throw InputError("--bench writes a table, so its --output must end in .csv");
    }
    if (is_stdout(request.output)) keep_stdout_for_output(request);
}

}  // namespace warpbook
