#pragma once

#include <warpsim/api_templates.hpp>

namespace warpsim {

// What every kind of copy comes down to.
struct Copy {
    void* to;
    size_t to_pitch;
    const void* from;
    size_t from_pitch;
    size_t row_bytes;
    size_t rows;
    cudaMemcpyKind kind;
};

cudaError_t make(const Copy& copy, Issue issue);

}  // namespace warpsim
