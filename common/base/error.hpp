#pragma once

#include <fmt/core.h>

#include <stdexcept>

namespace warpbook {

// Its message is a plain text, or a format and its values: Error("{} is empty", path).
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;

    template <class First, class... Rest>
    Error(fmt::format_string<const First&, const Rest&...> format, const First& first,
          const Rest&... rest)
        : runtime_error(fmt::format(format, first, rest...)) {}
};

// The user asked for something that cannot be done: a bad option, a missing or broken file.
// A program that meets it prints the message and exits with status 2.
struct InputError : Error {
    using Error::Error;
};

// The request was fine but the machine let us down: a CUDA call failed, a disk is full.
// A program that meets it prints the message and exits with status 1.
struct Failure : Error {
    using Error::Error;
};

struct OutOfDeviceMemory : Failure {
    using Failure::Failure;
};

}  // namespace warpbook
