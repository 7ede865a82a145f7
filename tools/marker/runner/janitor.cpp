#include "tools/marker/runner/janitor.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstring>

#include "common/base/error.hpp"
#include "tools/marker/runner/process.hpp"

namespace warpbook::exercise {
namespace {

constexpr int first_private_descriptor = 16;

// The second try is for a child that was still dying, or that took its own permissions away.
constexpr const char* remove_folder =
    R"(rm -rf -- "$1" || { sleep 1; chmod -R u+rwx -- "$1"; rm -rf -- "$1"; })";

std::string make_folder() {
    const std::string chosen = variable("TMPDIR");
    const std::string parent = chosen.empty() ? "/tmp" : chosen;
    std::string path = parent + "/warpbook-XXXXXX";
    if (mkdtemp(path.data()) == nullptr) {
        fail_to("make a folder in " + parent);
    }
    return resolved(path);
}

}  // namespace

void fail_to(const std::string& action) {
    const std::string cause = std::strerror(errno);
    throw Failure("cannot " + action + ": " + cause);
}

Pipe::Pipe() {
    if (pipe2(ends_, O_CLOEXEC) != 0) {
        fail_to("make a pipe");
    }
    for (int& end : ends_) {
        const int moved = fcntl(end, F_DUPFD_CLOEXEC, first_private_descriptor);
        close(end);
        end = moved;
    }
    if (reader() < 0 || writer() < 0) {
        close(std::max(reader(), writer()));
        errno = EMFILE;
        fail_to("make a pipe");
    }
}

Pipe::~Pipe() {
    close(reader());
    close_writer();
}

void Pipe::close_writer() {
    if (ends_[1] >= 0) {
        close(ends_[1]);
        ends_[1] = -1;
    }
}

Janitor::Janitor(const std::string& script, const std::string& argument) {
    const std::string whole = "trap '' INT TERM HUP; read -r nothing; " + script;
    const char* words[] = {"sh", "-c", whole.c_str(), "sh", argument.c_str(), nullptr};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, lifeline_.reader(), STDIN_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    const int error =
        posix_spawn(&pid_, "/bin/sh", &actions, &attributes, const_cast<char**>(words), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) {
        errno = error;
        fail_to("start /bin/sh");
    }
}

Janitor::~Janitor() {
    lifeline_.close_writer();
    while (waitpid(pid_, nullptr, 0) < 0 && errno == EINTR) {
    }
}

TemporaryFolder::TemporaryFolder() : path_(make_folder()), janitor_(remove_folder, path_) {}

void TemporaryFolder::write(const std::string& name, const std::string& bytes) const {
    std::FILE* stream = std::fopen(file(name).c_str(), "wbe");
    if (stream == nullptr) {
        fail_to("write " + file(name));
    }
    const bool whole = std::fwrite(bytes.data(), 1, bytes.size(), stream) == bytes.size();
    if (std::fclose(stream) != 0 || !whole) {
        fail_to("write " + file(name));
    }
}

std::string TemporaryFolder::read(const std::string& name) const {
    struct stat status = {};
    const bool ordinary = lstat(file(name).c_str(), &status) == 0 && S_ISREG(status.st_mode);
    return ordinary ? contents_of(file(name)) : "";
}

}  // namespace warpbook::exercise
