#include "files.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <cstring>

namespace warpsim {
namespace {

[[noreturn]] void fail(const std::string& action, const std::string& path) {
    const std::string cause = std::strerror(errno);
    throw InputError("warpsim: cannot " + action + " " + path + ": " + cause);
}

}  // namespace

bool is_file(const std::string& path) {
    struct stat status = {};
    return stat(path.c_str(), &status) == 0 && S_ISREG(status.st_mode);
}

bool is_same_file(const std::string& one, const std::string& other) {
    struct stat first = {};
    struct stat second = {};
    return stat(one.c_str(), &first) == 0 && stat(other.c_str(), &second) == 0 &&
           S_ISREG(first.st_mode) && first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

std::string real_path(const std::string& path) {
    char resolved[PATH_MAX];
    if (realpath(path.c_str(), resolved) == nullptr) {
        fail("read", path);
    }
    return resolved;
}

std::string folder_of(const std::string& path) {
    const size_t slash = path.rfind('/');
    return slash == std::string::npos ? "." : path.substr(0, slash);
}

std::string read_source(const std::string& path) {
    struct stat status = {};
    if (stat(path.c_str(), &status) != 0) {
        fail("read", path);
    }
    if (!S_ISREG(status.st_mode) || status.st_size > most_source_bytes) {
        throw InputError("warpsim: " + path + " is not a source file of at most 256 MiB");
    }
    std::FILE* file = std::fopen(path.c_str(), "rb");
    if (file == nullptr) {
        fail("read", path);
    }
    std::string text(status.st_size, '\0');
    const size_t got = std::fread(text.data(), 1, text.size(), file);
    std::fclose(file);
    if (got != text.size()) {
        fail("read", path);
    }
    if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff")) {
        throw InputError("warpsim: " + path +
                         " is saved as UTF-16, which compilers do not read; save it as UTF-8");
    }
    return text.starts_with("\xef\xbb\xbf") ? text.substr(3) : text;
}

void write_file(const std::string& path, const std::string& text) {
    // A rename would put a plain file in the place of a link, a pipe or a device.
    struct stat status = {};
    const bool in_place = lstat(path.c_str(), &status) == 0 && !S_ISREG(status.st_mode);
    const std::string temporary = in_place ? path : path + "." + std::to_string(getpid()) + ".part";
    std::FILE* file = std::fopen(temporary.c_str(), "wb");
    if (file == nullptr) {
        fail("write", path);
    }
    const bool complete = std::fwrite(text.data(), 1, text.size(), file) == text.size();
    if (std::fclose(file) != 0 || !complete ||
        (!in_place && std::rename(temporary.c_str(), path.c_str()) != 0)) {
        const int cause = errno;
        if (!in_place) {
            std::remove(temporary.c_str());
        }
        errno = cause;
        fail("write", path);
    }
}

}  // namespace warpsim
