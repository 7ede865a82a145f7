// One thread an element of the product: two loads from global memory for every multiply-add.

#include "chapters/04_banks/matmul/job.hpp"
#include "common/cuda/grid.hpp"
#include "common/ladder/rung.hpp"

namespace banks::matmul {
namespace {

using namespace warpbook;

__global__ void matmul_naive(Job job) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= job.size.width || y >= job.size.height) {
        return;
    }
    // [sum]
    float sum = 0;
    for (int k = 0; k < job.depth; ++k) {
        sum = fmaf(job.a[y * job.depth + k], job.b[k * job.size.width + x], sum);
    }
    job.c[y * job.size.width + x] = sum;
    // [/sum]
}

void run(Job& job) {
    const dim3 block(32, 8);
    matmul_naive<<<grid_for(job.size, block), block>>>(job);
}

const AddRung<Job> rung({.order = 1,
                         .name = "naive",
                         .idea = "a row times a column for each thread, from global memory",
                         .run = run});

}  // namespace
}  // namespace banks::matmul
