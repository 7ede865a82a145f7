#pragma once

#include <string>

#include "tools/shared/process.hpp"

namespace warpbook {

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
    ~Janitor() { lifeline_.close_writer(); }

    [[nodiscard]] pid_t group() const { return shell_.id(); }

private:
    Pipe lifeline_;
    Process shell_;
};

}  // namespace warpbook
