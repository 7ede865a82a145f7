#pragma once

#include <string_view>

#include "chapters/05_stencil/filter/job.hpp"
#include "common/cuda/device.hpp"

namespace stencil::filter {

// The name of the rung that should take the least time over the job, on a card of this size.
std::string_view fastest_rung(const Job& job, int multiprocessors);

// For a rung's `best_for`.
inline bool is_fastest(std::string_view rung, const Job& job) {
    return fastest_rung(job, device().multiprocessors) == rung;
}

}  // namespace stencil::filter
