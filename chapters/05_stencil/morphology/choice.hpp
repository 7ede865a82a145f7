#pragma once

#include "chapters/05_stencil/morphology/job.hpp"
#include "common/cuda/device.hpp"

// The jobs on which a GPU runs some rung faster than the highest one that takes them.

namespace stencil::morphology {

enum class Choice { highest, halo, offsets, hoisted, packed, separable };

Choice choice_for(const Job& job, int multiprocessors);

// For a rung's `best_for`.
template <Choice rung>
bool is_chosen(const Job& job) {
    return choice_for(job, device().multiprocessors) == rung;
}

}  // namespace stencil::morphology
