// One unused word at the end of each row. Every row now starts one bank further on, so a column
// crosses all 32 banks.

#include "chapters/04_banks/transpose/job.hpp"
#include "common/cuda/device.hpp"

namespace banks::transpose {
namespace {

constexpr int side = 32;
constexpr int block_height = 8;  // so each thread moves four elements

__global__ void transpose_padded(float* out, const float* in, int width, int height) {
    __shared__ float tile[side][side + 1];
    const int left = blockIdx.x * side;
    const int top = blockIdx.y * side;
    const int lane = threadIdx.x;

#pragma unroll
    for (int step = 0; step < side; step += block_height) {
        const int row = step + threadIdx.y;
        if (left + lane < width && top + row < height) {
            tile[row][lane] = in[(top + row) * width + left + lane];
        }
    }
    __syncthreads();

#pragma unroll
    for (int step = 0; step < side; step += block_height) {
        const int column = step + threadIdx.y;
        if (left + column < width && top + lane < height) {
            out[(left + column) * height + top + lane] = tile[lane][column];
        }
    }
}

void run(Job& job) {
    const dim3 block(side, block_height);
    transpose_padded<<<grid_for(job.size, dim3(side, side)), block>>>(
        job.out, job.in, job.size.width, job.size.height);
}

// A small matrix is over in one trip to memory, and these small tiles share it among more SMs.
bool is_small(const Job& job) {
    return job.size.area() <= 2048UL * device().multiprocessors;
}

const AddRung<Job> rung({.order = 3,
                         .name = "padded",
                         .idea = "rows of 33 words: no conflict",
                         .run = run,
                         .best_for = is_small});

}  // namespace
}  // namespace banks::transpose
