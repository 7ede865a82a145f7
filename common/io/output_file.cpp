#include "common/io/output_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <charconv>
#include <cstring>
#include <filesystem>
#include <utility>

#include "common/base/error.hpp"
#include "common/io/input_file.hpp"
#include "common/io/text.hpp"
#include "simulator/tool/source_names.hpp"

namespace warpbook {
namespace {

namespace fs = std::filesystem;

// What a path leads to, once its links are followed.
struct Target {
    fs::path path;
    int descriptor = -1;  // one that is already open, for /dev/stdout and its kin
    bool exists = false;
    struct stat status = {};

    [[nodiscard]] fs::path folder() const {
        return path.has_parent_path() ? path.parent_path() : ".";
    }
    [[nodiscard]] bool replaceable() const {
        return descriptor < 0 && (!exists || S_ISREG(status.st_mode));
    }
};

[[noreturn]] void refuse(const std::string& path, const std::string& cause) {
    throw InputError("cannot write '{}': {}", path, cause);
}

// Not fs::canonical: a link may point to a file that is yet to be made, and /dev/stdout must stop
// at the descriptor, or `>> log` would have its log replaced.
void follow_links(Target& target) {
    constexpr int max_links = 40;
    std::error_code error;
    for (int link = 0; link < max_links; ++link) {
        if (fs::equivalent(target.folder(), "/dev/fd", error)) {
            const std::string name = target.path.filename();
            std::from_chars(name.data(), name.data() + name.size(), target.descriptor);
            return;
        }
        const fs::path next = fs::read_symlink(target.path, error);
        if (error) return;
        target.path = target.folder() / next;
    }
}

void require_nothing_lost(const std::string& path) {
    if (const std::string input = input_at(path); !input.empty()) {
        refuse(path, fmt::format("that would replace the input '{}'; choose another name", input));
    }
    if (warpsim::names_a_source(path)) {
        refuse(path, "that is the name of a source file; choose another name");
    }
}

Target writable_target(const std::string& path, Writing writing) {
    if (path.empty()) refuse(path, "the name is empty");
    if (writing == Writing::result) require_nothing_lost(path);
    Target target{.path = path};
    target.exists = stat(path.c_str(), &target.status) == 0;
    if (!target.exists && errno != ENOENT) refuse(path, std::strerror(errno));
    if (S_ISDIR(target.status.st_mode)) refuse(path, "it is a directory; name a file in it");

    follow_links(target);
    if (target.descriptor >= 0) {
        const int flags = fcntl(target.descriptor, F_GETFL);
        if (flags < 0 || (flags & O_ACCMODE) == O_RDONLY)
            refuse(path, "it is not open for writing");
        return target;
    }
    if (target.exists && access(path.c_str(), W_OK) != 0) refuse(path, std::strerror(errno));
    const std::string folder = target.folder();
    if (target.replaceable() && access(folder.c_str(), W_OK | X_OK) != 0) {
        const int cause = errno;
        if (cause == ENOENT) refuse(path, fmt::format("the folder '{}' does not exist", folder));
        refuse(path, fmt::format("no file can be made in '{}': {}", folder, std::strerror(cause)));
    }
    return target;
}

// Calls create(name) with fresh names beside `target` until one is free. Empty on any other error.
template <class Create>
std::string claim_temporary_name(const fs::path& target, Create create) {
    static std::atomic<unsigned> serial = 0;
    while (true) {
        std::string name =
            target.parent_path() / fmt::format(".warpbook-{}-{}.part", getpid(), serial++);
        if (create(name.c_str())) return name;
        if (errno != EEXIST) return {};
    }
}

// Where the file system allows it, the file has no name until commit(), so that not even Ctrl-C
// leaves a part behind. Elsewhere it gets `name` now.
int create_temporary(const Target& target, std::string& name) {
    constexpr int flags = O_WRONLY | O_CLOEXEC;
    const mode_t mode = target.exists ? target.status.st_mode & 0777 : 0666;
    int descriptor = -1;
    if (access("/proc/self/fd", X_OK) == 0) {
        descriptor = open(target.folder().c_str(), flags | O_TMPFILE, mode);
    }
    if (descriptor < 0) {
        name = claim_temporary_name(target.path, [&](const char* candidate) {
            descriptor = open(candidate, flags | O_CREAT | O_EXCL, mode);
            return descriptor >= 0;
        });
    }
    if (descriptor >= 0 && target.exists) {
        // Both may fail harmlessly: only root gives files away, and FAT has no permissions.
        [[maybe_unused]] const int ignored =
            fchown(descriptor, target.status.st_uid, target.status.st_gid);
        fchmod(descriptor, mode);
    }
    return descriptor;
}

}  // namespace

OutputFile::OutputFile(const std::string& path, Writing writing) : path_(path) {
    const Target target = writable_target(path, writing);
    int descriptor = -1;
    if (target.replaceable()) {
        target_ = target.path;
        descriptor = create_temporary(target, temporary_);
    } else if (target.descriptor >= 0) {
        std::fflush(stdout);  // what was printed earlier comes first
        descriptor = fcntl(target.descriptor, F_DUPFD_CLOEXEC, 0);
    } else {
        descriptor = open(path.c_str(), O_WRONLY | O_CLOEXEC);
    }
    if (descriptor < 0) refuse(path, std::strerror(errno));
    stream_ = fdopen(descriptor, "wb");
    if (stream_ == nullptr) {
        close(descriptor);
        fail();
    }
}

OutputFile::~OutputFile() {
    discard();
}

void OutputFile::write(const void* bytes, std::size_t count) {
    require_open();
    if (count > 0 && std::fwrite(bytes, 1, count, stream_) != count) fail();
}

void OutputFile::commit() {
    require_open();
    if (std::fflush(stream_) != 0) fail();
    if (!target_.empty() && temporary_.empty()) {
        const std::string unnamed = fmt::format("/proc/self/fd/{}", fileno(stream_));
        temporary_ = claim_temporary_name(target_, [&](const char* candidate) {
            return linkat(AT_FDCWD, unnamed.c_str(), AT_FDCWD, candidate, AT_SYMLINK_FOLLOW) == 0;
        });
        if (temporary_.empty()) fail();
    }
    // A network file system may report a full disk only now.
    if (std::fclose(std::exchange(stream_, nullptr)) != 0) fail();
    if (!target_.empty() && std::rename(temporary_.c_str(), target_.c_str()) != 0) fail();
    temporary_.clear();
}

void OutputFile::require_open() const {
    if (stream_ == nullptr) throw Failure("cannot write '{}': it is closed", path_);
}

void OutputFile::discard() {
    if (stream_ != nullptr) std::fclose(std::exchange(stream_, nullptr));
    if (!temporary_.empty()) unlink(temporary_.c_str());
    temporary_.clear();
}

void OutputFile::fail() {
    const int cause = errno;
    discard();
    throw Failure("cannot write '{}': {}", path_, std::strerror(cause));
}

void write_text_file(const std::string& path, std::string_view text, Writing writing) {
    OutputFile file(path, writing);
    file.write(text);
    file.commit();
}

void require_writable(const std::string& path, Writing writing) {
    writable_target(path, writing);
}

bool is_stream(const std::string& path) {
    return !writable_target(path, Writing::update).replaceable();
}

bool is_same_file(const std::string& one, const std::string& other) {
    std::error_code missing;
    return fs::equivalent(one, other, missing);
}

std::string extension_of(const std::string& path) {
    return lower_case(fs::path(path).extension().string());
}

}  // namespace warpbook
