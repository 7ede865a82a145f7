#pragma once

// What the marker and the driver tell each other, through files that the driver finds open.

#include <cstddef>

#include "entry.hpp"

namespace warpbook_driver {

// Each argument in turn: a Header, its name, and `given_bytes` of data.
inline constexpr int arguments_descriptor = 3;

struct Header {
    Kind kind;
    bool is_returned;
    bool is_on_host;
    std::size_t name_bytes;
    std::size_t element_bytes;
    std::size_t bytes;
    std::size_t given_bytes;  // 0 for an array that nothing has written
};

// What such an array holds: on the simulator by itself, and on a card because the driver fills it.
inline constexpr unsigned char fresh_byte = 0xcd;

// Records: each a Record and then its bytes.
inline constexpr int results_descriptor = 4;

enum class Tag : std::size_t {
    failure,    // a sentence
    host_work,  // a sentence
    leak,       // a sentence
    array,      // the next argument that is_returned
    done        // a double: the milliseconds of a call, or 0 if it was not timed
};

// How a failure begins if solve returned with an error pending. It ends "(cudaErrorNAME)".
inline constexpr const char* left_an_error = "solve left a CUDA error";

struct Record {
    Tag tag;
    std::size_t bytes;
};

}  // namespace warpbook_driver
