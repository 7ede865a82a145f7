// One thread an element. A warp reads 32 neighbours in a row, which is one 128-byte piece, and
// writes them down a column, which is 32 pieces.

#include "chapters/04_banks/transpose/job.hpp"

namespace banks::transpose {
namespace {

__global__ void transpose_naive(float* out, const float* in, int width, int height) {
    // [body]
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < width && y < height) {
        out[x * height + y] = in[y * width + x];
    }
    // [/body]
}

void run(Job& job) {
    const dim3 block(32, 8);
    transpose_naive<<<grid_for(job.size, block), block>>>(job.out, job.in, job.size.width,
                                                          job.size.height);
}

const AddRung<Job> rung({.order = 1,
                         .name = "naive",
                         .idea = "read rows, write columns",
                         .run = run,
                         .best_on_simulator = true});

}  // namespace
}  // namespace banks::transpose
