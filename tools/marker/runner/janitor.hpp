#pragma once

#include <sys/types.h>

#include <string>

namespace warpbook::exercise {

// Throws Failure: "cannot ACTION: what errno says".
[[noreturn]] void fail_to(const std::string& action);

// Both ends close on exec, and lie clear of the descriptors that a child is given.
class Pipe {
public:
    Pipe();
    ~Pipe();
    Pipe(const Pipe&) = delete;
    Pipe& operator=(const Pipe&) = delete;

    [[nodiscard]] int reader() const { return ends_[0]; }
    [[nodiscard]] int writer() const { return ends_[1]; }
    void close_writer();

private:
    int ends_[2] = {-1, -1};
};

// A shell that waits until this object or this process is gone, and then runs a script. It leads a
// process group of its own, so it outlasts a Ctrl-C, and no signal handler is needed to tidy up.
class Janitor {
public:
    // The script sees the argument as "$1".
    explicit Janitor(const std::string& script, const std::string& argument = "");
    ~Janitor();
    Janitor(const Janitor&) = delete;
    Janitor& operator=(const Janitor&) = delete;

    [[nodiscard]] pid_t group() const { return pid_; }

private:
    Pipe lifeline_;
    pid_t pid_ = 0;
};

// A private folder that goes away with this object, or with this process however that ends.
class TemporaryFolder {
public:
    TemporaryFolder();

    [[nodiscard]] const std::string& path() const { return path_; }
    [[nodiscard]] std::string file(const std::string& name) const { return path_ + "/" + name; }

    void write(const std::string& name, const std::string& bytes) const;

    // "" unless it is an ordinary file.
    [[nodiscard]] std::string read(const std::string& name) const;

private:
    std::string path_;
    Janitor janitor_;
};

}  // namespace warpbook::exercise
