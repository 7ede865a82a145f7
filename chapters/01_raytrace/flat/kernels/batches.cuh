#pragma once

#include "chapters/01_raytrace/flat/job.hpp"
#include "common/cuda/check.hpp"

// How many spheres fit in constant memory. A rung names one of the two functions at the end as its
// `prepare`, and never sees a larger scene: the kernels of batches.cu draw that in its place.

namespace raytrace::flat {

// 56 KB of the 64 that there are: the compiler keeps some of its own constants there too.
inline constexpr int constant_capacity = 2048;

// 3.5 KB of the 4 that a kernel's parameters may take.
inline constexpr int parameter_capacity = 128;

Run constant_batches(Job& job);
Run parameter_batches(Job& job);

// The copy is the rung's set-up, so it is not timed.
template <void (*copy)(const Job&), void (*run)(Job&)>
Run copy_then_run(Job& job) {
    if (job.count > constant_capacity) return constant_batches(job);
    copy(job);
    return [&job] { run(job); };
}

template <void (*run)(Job&)>
Run run_if_it_fits(Job& job) {
    if (job.count > parameter_capacity) return parameter_batches(job);
    return [&job] { run(job); };
}

}  // namespace raytrace::flat
