#include "settings.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <charconv>
#include <climits>
#include <cstdlib>
#include <cstring>
#include <stdexcept>

#include "../tool/source_names.hpp"

namespace warpsim::trace {
namespace {

std::string variable(const char* name) {
    const char* text = std::getenv(name);
    return text != nullptr ? text : "";
}

std::uint64_t count(const char* name, const char* option, std::uint64_t fallback) {
    const std::string text = variable(name);
    std::uint64_t value = 0;
    const char* end = text.data() + text.size();
    if (text.empty()) {
        return fallback;
    }
    if (std::from_chars(text.data(), end, value).ptr != end || value == 0) {
        throw std::runtime_error(std::string(option) + " (" + name +
                                 ") must be a whole number from 1 up, not '" + text + "'");
    }
    return value;
}

Settings::Mode chosen_mode() {
    const std::string text = variable("WARPSIM_TRACE_MODE");
    if (text.empty() || text == "check") return Settings::Mode::check;
    if (text == "follow") return Settings::Mode::follow;
    if (text == "count") return Settings::Mode::count;
    if (text == "skip") return Settings::Mode::skip;
    throw std::runtime_error("WARPSIM_TRACE_MODE must be check, follow, count or skip, not '" +
                             text + "'");
}

std::string output(const char* name) {
    std::string path = variable(name);
    if (path.empty()) {
        return path;
    }
    if (names_a_source(path)) {
        throw std::runtime_error("cannot write a report to " + path + ": it names a source file");
    }
    const std::string folder = path.substr(0, path.rfind('/') + 1) + ".";
    struct stat status = {};
    const bool exists = stat(path.c_str(), &status) == 0;
    if (exists && S_ISDIR(status.st_mode)) {
        throw std::runtime_error("cannot write " + path + ": it is a folder");
    }
    if ((exists && access(path.c_str(), W_OK) != 0) ||
        ((!exists || S_ISREG(status.st_mode)) && access(folder.c_str(), W_OK) != 0)) {
        throw std::runtime_error("cannot write " + path + ": " + std::strerror(errno));
    }
    return path;
}

// One spelling for a file that may be yet to be made: a.json, ./a.json and a link to it agree.
std::string place_of(const std::string& path) {
    const std::size_t name = path.rfind('/') + 1;
    char real[PATH_MAX];
    if (realpath(path.c_str(), real) != nullptr) {
        return real;
    }
    const bool found = realpath((path.substr(0, name) + ".").c_str(), real) != nullptr;
    return found ? real + ("/" + path.substr(name)) : path;
}

}  // namespace

Settings Settings::from_environment() {
    Settings settings;
    settings.mode = chosen_mode();
    settings.json = output("WARPSIM_TRACE_JSON");
    settings.html = output("WARPSIM_TRACE_HTML");
    settings.quiet = variable("WARPSIM_TRACE_QUIET") == "1";
    settings.sample = count("WARPSIM_TRACE_SAMPLE", "--sample", settings.sample);
    settings.limit = count("WARPSIM_TRACE_LIMIT", "--limit", settings.limit);
    settings.failing_call = count("WARPSIM_TRACE_FAIL", "the call that is to fail", 0);
    if (!settings.json.empty() && place_of(settings.json) == place_of(settings.html)) {
        throw std::runtime_error("the JSON and the HTML cannot both go to " + settings.json);
    }
    return settings;
}

}  // namespace warpsim::trace
