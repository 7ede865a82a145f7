#include "tools/marker/files.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdint>
#include <cstring>
#include <filesystem>

#include "common/base/error.hpp"
#include "common/io/output_file.hpp"

namespace warpbook::exercise {
namespace {

namespace fs = std::filesystem;

// Renames a file unless the new name is taken, even by another process at the same moment.
bool move_to_free_name(const std::string& from, const std::string& to) {
    if (renameat2(AT_FDCWD, from.c_str(), AT_FDCWD, to.c_str(), RENAME_NOREPLACE) == 0) return true;
    if (is_present(to)) return false;
    // Network and shared folders often lack RENAME_NOREPLACE.
    if (std::rename(from.c_str(), to.c_str()) == 0) return true;
    const std::string cause = std::strerror(errno);
    throw InputError("cannot move '{}' to '{}': {}", from, to, cause);
}

}  // namespace

bool is_present(const std::string& path) {
    std::error_code error;
    return fs::exists(fs::symlink_status(path, error));
}

std::string shown_path(const std::string& path) {
    std::error_code error;
    const fs::path relative = fs::path(path).lexically_relative(fs::current_path(error));
    return relative.empty() || *relative.begin() == ".." ? path : relative.string();
}

std::vector<std::string> files_under(const std::string& folder) {
    std::vector<std::string> paths;
    std::error_code missing;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder, missing)) {
        if (entry.is_regular_file()) paths.push_back(entry.path().lexically_relative(folder));
    }
    std::ranges::sort(paths);
    return paths;
}

// 64-bit FNV-1a. Unlike std::hash, it is the same in every release and on every machine.
std::string fingerprint_of(const std::string& text) {
    std::uint64_t hash = 0xcbf29ce484222325;
    for (const char byte : text) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001b3;
    return fmt::format("{:016x}", hash);
}

void make_folder(const std::string& folder) {
    std::error_code error;
    fs::create_directories(folder, error);
    if (error) {
        throw InputError("cannot make the folder '{}': {}", folder, error.message());
    }
}

bool write_if_missing(const std::string& path, const std::string& bytes) {
    if (is_present(path)) return false;
    const std::string temporary = fmt::format("{}.{}.part", path, getpid());
    write_text_file(temporary, bytes);
    const bool written = move_to_free_name(temporary, path);
    if (!written) unlink(temporary.c_str());
    return written;
}

std::string set_aside(const std::string& path, const std::string& folder) {
    make_folder(folder);
    const fs::path name = fs::path(path).filename();
    for (int number = 1;; ++number) {
        std::string kept = fmt::format("{}/{}.{}{}", folder, name.stem().string(), number,
                                       name.extension().string());
        if (move_to_free_name(path, kept)) return kept;
    }
}

void warn(const std::string& message) {
    std::fflush(stdout);
    fmt::print(stderr, "warpbook-exercise: {}\n", message);
}

}  // namespace warpbook::exercise
