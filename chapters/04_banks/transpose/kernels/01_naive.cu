// One thread an element. A warp reads 32 neighbours in a row, which is one 128-byte piece, and
// writes them down a column, which is 32 pieces.

#include "chapters/04_banks/transpose/job.hpp"
#include "common/cuda/grid.hpp"
#include "common/ladder/rung.hpp"

namespace banks::transpose {
namespace {

using namespace warpbook;

__global__ void transpose_naive(float* out, const float* in, Extent size) {
    // [body]
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < size.width && y < size.height) {
        out[x * size.height + y] = in[y * size.width + x];
    }
    // [/body]
}

void run(Job& job) {
    const dim3 block(32, 8);
    transpose_naive<<<grid_for(job.size, block), block>>>(job.out, job.in, job.size);
}

const AddRung<Job> rung({.order = 1,
                         .name = "naive",
                         .idea = "read rows, write columns",
                         .run = run,
                         .best_on_simulator = true});

}  // namespace
}  // namespace banks::transpose
