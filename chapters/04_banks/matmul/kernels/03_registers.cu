// The last rung still read shared memory twice for every multiply-add, and the banks cannot keep
// up with that. Here a thread keeps 8x8 sums in registers: 16 reads now feed 64 multiply-adds.

#include "chapters/04_banks/matmul/job.hpp"

namespace banks::matmul {
namespace {

constexpr int threads = 16;  // along each side of a block
constexpr int own = 8;       // sums along each side of a thread's share
constexpr int side = threads * own;
constexpr int tile_depth = 16;

__global__ void __launch_bounds__(threads* threads)
    matmul_registers(float* c, const float* a, const float* b, int width, int height, int depth) {
    __shared__ float a_tile[side][tile_depth];
    __shared__ float b_tile[tile_depth][side];
    const int left = blockIdx.x * side;
    const int top = blockIdx.y * side;

    // A thread's rows and columns lie 16 apart, so that neighbouring lanes read neighbouring banks.
    float sums[own][own] = {};
    for (int first = 0; first < depth; first += tile_depth) {
#pragma unroll
        for (int i = 0; i < own; ++i) {
            const int row = i * threads + threadIdx.y;
            const int column = i * threads + threadIdx.x;
            const int a_k = first + threadIdx.x;
            const int b_k = first + threadIdx.y;
            const bool in_a = top + row < height && a_k < depth;
            const bool in_b = left + column < width && b_k < depth;
            a_tile[row][threadIdx.x] = in_a ? a[(top + row) * depth + a_k] : 0;
            b_tile[threadIdx.y][column] = in_b ? b[b_k * width + left + column] : 0;
        }
        __syncthreads();
        // [multiply]
        for (int k = 0; k < tile_depth; ++k) {
            float from_a[own];
            float from_b[own];
            for (int i = 0; i < own; ++i) {
                from_a[i] = a_tile[i * threads + threadIdx.y][k];
                from_b[i] = b_tile[k][i * threads + threadIdx.x];
            }
            for (int i = 0; i < own; ++i) {
                for (int j = 0; j < own; ++j) {
                    sums[i][j] = fmaf(from_a[i], from_b[j], sums[i][j]);
                }
            }
        }
        // [/multiply]
        __syncthreads();
    }

#pragma unroll
    for (int i = 0; i < own * own; ++i) {
        const int y = top + i / own * threads + threadIdx.y;
        const int x = left + i % own * threads + threadIdx.x;
        if (x < width && y < height) {
            c[y * width + x] = sums[i / own][i % own];
        }
    }
}

void run(Job& job) {
    matmul_registers<<<grid_for(job.size, dim3(side, side)), dim3(threads, threads)>>>(
        job.c, job.a, job.b, job.size.width, job.size.height, job.depth);
}

const AddRung<Job> rung(
    {.order = 3, .name = "registers", .idea = "8x8 sums a thread, kept in registers", .run = run});

}  // namespace
}  // namespace banks::matmul
