// Every access is 16 bytes wide. A thread loads a 4x4 square and turns it in its registers, and the
// swizzled tile then only has to move whole float4s between threads.
//
// That needs rows that start at round addresses. Any other matrix goes to the second kernel.

#include "chapters/04_banks/four_floats.cuh"
#include "chapters/04_banks/transpose/job.hpp"

namespace banks::transpose {
namespace {

constexpr int squares = 16;  // along each side of the tile, one to a thread
constexpr int side = 4 * squares;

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
        rows[i] = load_four<true>(in, size, left + 4 * threadIdx.x, top + 4 * threadIdx.y + i);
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
        store_four<true>(out, out_size, top + 4 * threadIdx.x, left + row, four);
    }
}

constexpr int sector = 8;  // floats in the 32 bytes that memory moves at a time
constexpr int lanes = 32;
constexpr int warps = 8;

// If a row of the output starts in the middle of a sector, so would every tile's piece of it, and
// two blocks would each write a part of that sector, which is slow. So a block loads one sector's
// worth of rows more, and shifts its piece of each row back to where a sector starts.
__global__ void transpose_shifted(float* out, const float* in, Extent size, int first_column) {
    __shared__ float tile[sector + lanes][side + 1];
    const int top = blockIdx.x * lanes - sector;
    const int left = first_column + blockIdx.y * side;

#pragma unroll
    for (int down = 0; down < sector + lanes; down += warps) {
#pragma unroll
        for (int across = 0; across < side; across += lanes) {
            const int row = down + threadIdx.y;
            const int column = across + threadIdx.x;
            const bool inside =
                top + row >= 0 && top + row < size.height && left + column < size.width;
            tile[row][column] = inside ? in[(top + row) * size.width + left + column] : 0;
        }
    }
    __syncthreads();

#pragma unroll
    for (int across = 0; across < side; across += warps) {
        // [shift]
        const int column = across + threadIdx.y;
        const unsigned start = (left + column) * unsigned(size.height);  // of the output's row
        const int row = sector - start % sector + threadIdx.x;
        if (left + column < size.width && top + row >= 0 && top + row < size.height) {
            out[start + top + row] = tile[row][column];
        }
        // [/shift]
    }
}

// The grid's height runs along the matrix's width, so it is a very wide matrix that needs bands.
void run(Job& job) {
    const auto [width, height] = job.size;
    const bool aligned = width % 4 == 0 && height % sector == 0;
    const int rows = aligned ? height : height + sector;
    const auto kernel = aligned ? transpose_vectorised : transpose_shifted;
    const dim3 block = aligned ? dim3(squares, squares) : dim3(lanes, warps);
    for_each_band(width, [&](int first, int columns) {
        const dim3 grid = grid_for({rows, columns}, dim3(aligned ? side : lanes, side));
        kernel<<<grid, block>>>(job.out, job.in, job.size, first);
    });
}

const AddRung<Job> rung({.order = 5,
                         .name = "vectorised",
                         .idea = "16-byte accesses, with 4x4 squares turned in registers",
                         .run = run,
                         .any_height = true});

}  // namespace
}  // namespace banks::transpose
