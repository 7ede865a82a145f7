// A block walks along the sums a 32x32 tile of each factor at a time. Every element that it brings
// into shared memory is used by 32 threads: this is the reuse that `magnitude` lacks.

#include "chapters/04_banks/matmul/job.hpp"
#include "common/cuda/grid.hpp"
#include "common/ladder/rung.hpp"

namespace banks::matmul {
namespace {

using namespace warpbook;

constexpr int side = 32;

__global__ void matmul_shared(Job job) {
    // No padding is needed: a warp reads one word of a (a broadcast) and one row of b.
    __shared__ float a[side][side];
    __shared__ float b[side][side];
    const int column = threadIdx.x;
    const int row = threadIdx.y;
    const int x = blockIdx.x * side + column;
    const int y = blockIdx.y * side + row;

    // [sum]
    float sum = 0;
    for (int first = 0; first < job.depth; first += side) {
        const bool in_a = y < job.size.height && first + column < job.depth;
        const bool in_b = x < job.size.width && first + row < job.depth;
        a[row][column] = in_a ? job.a[y * job.depth + first + column] : 0;
        b[row][column] = in_b ? job.b[(first + row) * job.size.width + x] : 0;
        __syncthreads();
        for (int k = 0; k < side; ++k) {
            sum = fmaf(a[row][k], b[k][column], sum);
        }
        __syncthreads();
    }
    // [/sum]
    if (x < job.size.width && y < job.size.height) {
        job.c[y * job.size.width + x] = sum;
    }
}

void run(Job& job) {
    const dim3 block(side, side);
    matmul_shared<<<grid_for(job.size, block), block>>>(job);
}

const AddRung<Job> rung({.order = 2,
                         .name = "shared",
                         .idea = "32x32 tiles of both factors in shared memory",
                         .run = run});

}  // namespace
}  // namespace banks::matmul
