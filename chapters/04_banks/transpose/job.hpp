#pragma once

#include "common/cuda/grid.hpp"
#include "common/ladder/parts.hpp"
#include "common/ladder/rung.hpp"

namespace banks::transpose {

using namespace warpbook;

// `in` has size.height rows of size.width floats. A rung must make out[x][y] = in[y][x].
struct Job {
    const float* in = nullptr;
    float* out = nullptr;
    Extent size;
};

// For a matrix that is taller than a grid. Its bands cost an extra copy, so they are put off: this
// counts rows of blocks, and a rung's block must cover at least 8 rows of the matrix.
inline int rows_of(const Job& job) {
    return (job.size.height + 7) / 8;
}
void solve_bands(Job& job, const Solve<Job>& solve);

}  // namespace banks::transpose
