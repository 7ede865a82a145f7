#pragma once

#include "common/cuda/grid.hpp"
#include "common/ladder/parts.hpp"
#include "common/ladder/rung.hpp"

namespace banks::matmul {

using namespace warpbook;

// c = a * b, all stored row after row. `size` is that of c; a is `depth` wide and b `depth` high.
struct Job {
    const float* a = nullptr;
    const float* b = nullptr;
    float* c = nullptr;
    Extent size;
    int depth = 0;
};

// For a product that is taller than a grid.
inline int rows_of(const Job& job) {
    return job.size.height;
}
void solve_bands(Job& job, const Solve<Job>& solve);

// For a card with a watchdog. A part is a band of rows of c.
Parts parts_of(const Job& job);
void solve_parts(const Job& job, int first, int count, const Solve<Job>& solve);

}  // namespace banks::matmul
