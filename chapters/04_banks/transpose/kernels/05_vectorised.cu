// Every access is 16 bytes wide. A thread loads a 4x4 square and turns it in its registers, and the
// swizzled tile then only has to move whole float4s between threads.

#include "chapters/04_banks/four_floats.cuh"
#include "chapters/04_banks/transpose/job.hpp"

namespace banks::transpose {
namespace {

constexpr int squares = 16;  // along each side of the tile, one to a thread
constexpr int side = 4 * squares;

template <bool aligned>
__global__ void transpose_vectorised(float* out, const float* in, Extent size, int first_column) {
    __shared__ float4 tile[side][squares];  // already turned: its rows are the output's
    const Extent out_size{size.height, size.width};

    // Neighbouring blocks are neighbours in the output, so that writes reach memory in long runs.
    const int top = blockIdx.x * side;
    const int left = first_column + blockIdx.y * side;

    // [turn]
    float4 rows[4];
#pragma unroll
    for (int i = 0; i < 4; ++i) {
        rows[i] = load_four<aligned>(in, size, left + 4 * threadIdx.x, top + 4 * threadIdx.y + i);
    }
    // The eight lanes that a 16-byte access serves together write to eight different slots.
    const int slot = threadIdx.y ^ threadIdx.x;
    tile[4 * threadIdx.x + 0][slot] = make_float4(rows[0].x, rows[1].x, rows[2].x, rows[3].x);
    tile[4 * threadIdx.x + 1][slot] = make_float4(rows[0].y, rows[1].y, rows[2].y, rows[3].y);
    tile[4 * threadIdx.x + 2][slot] = make_float4(rows[0].z, rows[1].z, rows[2].z, rows[3].z);
    tile[4 * threadIdx.x + 3][slot] = make_float4(rows[0].w, rows[1].w, rows[2].w, rows[3].w);
    __syncthreads();
    // [/turn]

#pragma unroll
    for (int step = 0; step < side; step += squares) {
        const int row = step + threadIdx.y;
        const float4 four = tile[row][threadIdx.x ^ (row / 4)];
        store_four<aligned>(out, out_size, top + 4 * threadIdx.x, left + row, four);
    }
}

// The grid's height runs along the matrix's width, so it is a very wide matrix that needs bands.
void run(Job& job) {
    const bool aligned = job.size.width % 4 == 0 && job.size.height % 4 == 0;
    const auto kernel = aligned ? transpose_vectorised<true> : transpose_vectorised<false>;
    for_each_band(job.size.width, [&](int first, int columns) {
        const dim3 grid = grid_for({job.size.height, columns}, dim3(side, side));
        kernel<<<grid, dim3(squares, squares)>>>(job.out, job.in, job.size, first);
    });
}

const AddRung<Job> rung({.order = 5,
                         .name = "vectorised",
                         .idea = "16-byte accesses, with 4x4 squares turned in registers",
                         .run = run,
                         .any_height = true});

}  // namespace
}  // namespace banks::transpose
