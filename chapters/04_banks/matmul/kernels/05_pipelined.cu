// The tiles go from global to shared memory by asynchronous copies, which need no registers and
// which no instruction waits for. The registers that this frees hold twice as many sums, and the
// operands of the next k, read while those of this one are multiplied. (Before sm_80 the same calls
// make ordinary copies.)
//
// The main loop tests no edges. Rows and columns past the edge of c are computed from the last real
// ones and never stored. If the depth leaves a partial tile, that one is taken first.

#include <cuda_pipeline_primitives.h>

#include "chapters/04_banks/four_floats.cuh"
#include "chapters/04_banks/matmul/job.hpp"
#include "common/cuda/check.hpp"

namespace banks::matmul {
namespace {

constexpr int own_rows = 8;  // a thread's sums, in squares of 4x4
constexpr int own_columns = 16;
constexpr int lanes_down = 8;
constexpr int lanes_across = warp_size / lanes_down;
constexpr int warps_down = 2;
constexpr int warps_across = 4;
constexpr int tile_depth = 8;
constexpr int stages = 2;
constexpr int copy_at = 0;  // the k at which a step starts its copies; any but the last would do
constexpr int blocks_per_multiprocessor = 1;

constexpr int threads = warps_down * warps_across * warp_size;
constexpr int tile_height = warps_down * lanes_down * own_rows;
constexpr int tile_width = warps_across * lanes_across * own_columns;

struct alignas(16) Tiles {
    float a[tile_depth][tile_height + 4];  // padded, because it is written down its columns
    float b[tile_depth][tile_width];
};

// This thread's share of the copying. Tiles of a are turned on the way, so they move a float at a
// time: eight lanes take 32 bytes of a row. Tiles of b move in pieces of `b_floats`.
template <int b_floats>
class Copier {
public:
    __device__ Copier(const Job& job, int left, int top, int first) : width_(job.size.width) {
#pragma unroll
        for (int i = 0; i < a_rows; ++i) {
            const int row = min(top + a_row(i), job.size.height - 1);
            a_[i] = job.a + (row * job.depth + first + a_k() - tile_depth);
        }
#pragma unroll
        for (int i = 0; i < b_pieces; ++i) {
            b_[i] = job.b + ((first + b_k() - tile_depth) * width_ +
                             min(left + b_column(i), width_ - b_floats));
        }
    }

    // Starts copying the next tiles. Their first `missing` values of k lie before the matrices.
    __device__ void start(Tiles& tiles, int missing = 0) {
#pragma unroll
        for (int i = 0; i < a_rows; ++i) {
            a_[i] += tile_depth;
#pragma unroll
            for (int k = 0; k < tile_depth; k += a_lanes) {
                copy<1>(&tiles.a[k + a_k()][a_row(i)], a_[i] + k,
                        missing > 0 && k + a_k() < missing);
            }
        }
#pragma unroll
        for (int i = 0; i < b_pieces; ++i) {
            b_[i] += tile_depth * width_;
#pragma unroll
            for (int k = 0; k < tile_depth; k += b_rows) {
                copy<b_floats>(&tiles.b[k + b_k()][b_column(i)], b_[i] + k * width_,
                               missing > 0 && k + b_k() < missing);
            }
        }
    }

private:
    static constexpr int a_lanes = 8;
    static constexpr int a_rows = tile_height * a_lanes / threads;
    static constexpr int b_lanes = tile_width / 4;
    static constexpr int b_rows = threads / b_lanes;
    static constexpr int b_pieces = 4 / b_floats;

    __device__ static int a_k() { return threadIdx.x % a_lanes; }
    __device__ static int a_row(int i) { return threadIdx.x / a_lanes + i * (threads / a_lanes); }
    __device__ static int b_k() { return threadIdx.x / b_lanes; }
    __device__ static int b_column(int i) { return threadIdx.x % b_lanes * b_floats + i * b_lanes; }

    template <int floats>
    __device__ static void copy(float* to, const float* from, bool missing) {
        if (!missing) {
            __pipeline_memcpy_async(to, from, floats * sizeof(float));
        } else if (floats == 4) {
            *reinterpret_cast<float4*>(to) = make_float4(0, 0, 0, 0);
        } else {
            *to = 0;
        }
    }

    // These point into the tiles that were copied last.
    const float* a_[a_rows];
    const float* b_[b_pieces];
    int width_;
};

// What a thread multiplies for one k.
struct Operands {
    float a[own_rows];
    float b[own_columns];

    // `corner` is the place in the tile of this thread's first sum.
    __device__ void read(const Tiles& tiles, int k, int2 corner) {
#pragma unroll
        for (int i = 0; i < own_rows; i += 4) {
            read_four(&a[i], &tiles.a[k][corner.y + i * lanes_down]);
        }
#pragma unroll
        for (int j = 0; j < own_columns; j += 4) {
            read_four(&b[j], &tiles.b[k][corner.x + j * lanes_across]);
        }
    }

    __device__ static void read_four(float* to, const float* from) {
        const float4 four = *reinterpret_cast<const float4*>(from);
        to[0] = four.x;
        to[1] = four.y;
        to[2] = four.z;
        to[3] = four.w;
    }
};

using Sums = float[own_rows][own_columns];

// To and fro, so that each multiply-add shares an operand with the one before it, which then need
// not be read from the registers again.
__device__ void multiply(Sums& sums, const Operands& operands) {
#pragma unroll
    for (int j = 0; j < own_columns; ++j) {
#pragma unroll
        for (int step = 0; step < own_rows; ++step) {
            const int i = j % 2 == 0 ? step : own_rows - 1 - step;
            sums[i][j] = fmaf(operands.a[i], operands.b[j], sums[i][j]);
        }
    }
}

// As in `warp`, bit 0 of the lane picks its row and bit 1 its column.
__device__ int2 my_corner() {
    const int warp = threadIdx.x / warp_size;
    const int lane = threadIdx.x % warp_size;
    const int across = lane / 2 % lanes_across;
    const int down = lane % 2 + lane / (2 * lanes_across) * 2;
    return make_int2(warp % warps_across * lanes_across * own_columns + 4 * across,
                     warp / warps_across * lanes_down * own_rows + 4 * down);
}

// Registers have banks too: even and odd. A 16-byte store needs four registers in a row, which
// would tie each sum to the bank of its operand, and the two would conflict in the main loop.
// Adding zero gives the store registers of its own, and the compiler must keep it, since it turns
// -0 into +0.
template <bool aligned>
__device__ void store(const Job& job, const Sums& sums, int left, int top) {
#pragma unroll
    for (int i = 0; i < own_rows; ++i) {
#pragma unroll
        for (int j = 0; j < own_columns; j += 4) {
            // [store]
            const float* four = &sums[i][j];
            store_four<aligned>(
                job.c, job.size, left + j * lanes_across, top + i / 4 * 4 * lanes_down + i % 4,
                make_float4(four[0] + 0.0f, four[1] + 0.0f, four[2] + 0.0f, four[3] + 0.0f));
            // [/store]
        }
    }
}

template <bool aligned>
__global__ void __launch_bounds__(threads, blocks_per_multiprocessor) matmul_pipelined(Job job) {
    extern __shared__ Tiles tiles[];  // a ring of `stages`
    const int left = blockIdx.x * tile_width;
    const int top = blockIdx.y * tile_height;
    const int2 corner = my_corner();
    const int steps = (job.depth + tile_depth - 1) / tile_depth;
    const int missing = steps * tile_depth - job.depth;

    // Every step commits one batch of copies, even an empty one, so that waiting for all but the
    // newest `stages - 2` batches always means waiting for the next tiles.
    Copier<aligned ? 4 : 1> copier(job, left, top, -missing);
#pragma unroll
    for (int stage = 0; stage < stages - 1; ++stage) {
        if (stage < steps) {
            copier.start(tiles[stage], stage == 0 ? missing : 0);
        }
        __pipeline_commit();
    }
    __pipeline_wait_prior(stages - 2);
    __syncthreads();

    Sums sums = {};
    Operands operands[2];
    operands[0].read(tiles[0], 0, corner);
    int current = 0;
    int spare = stages - 1;  // the tiles that nobody reads any more
    const auto step = [&](bool more_to_copy, bool last) {
#pragma unroll
        for (int k = 0; k < tile_depth; ++k) {
            // The last operands of these tiles are in registers, so the barrier both frees these
            // tiles and shows every thread the next.
            if (k == tile_depth - 1) {
                __pipeline_wait_prior(stages - 2);
                __syncthreads();
                spare = current;
                if (!last) {
                    current = current == stages - 1 ? 0 : current + 1;
                }
            }
            operands[(k + 1) % 2].read(tiles[current], (k + 1) % tile_depth, corner);
            if (k == copy_at) {
                if (more_to_copy) {
                    copier.start(tiles[spare]);
                }
                __pipeline_commit();
            }
            multiply(sums, operands[k % 2]);
        }
    };
    // The last steps have a loop of their own, so that the main one has no branch inside, and the
    // compiler can spread its copies among the multiply-adds.
    int steps_left = steps;
#pragma unroll 1
    for (; steps_left >= stages; --steps_left) {
        step(true, false);
    }
#pragma unroll 1
    for (; steps_left > 0; --steps_left) {
        step(false, steps_left == 1);
    }
    store<aligned>(job, sums, left + corner.x, top + corner.y);
}

void run(Job& job) {
    constexpr int shared_bytes = stages * sizeof(Tiles);
    const dim3 grid = grid_for(job.size, dim3(tile_width, tile_height));
    const auto kernel = job.size.width % 4 == 0 ? matmul_pipelined<true> : matmul_pipelined<false>;
    // With deeper tiles or more stages, a block must ask for more than the usual 48 KB.
    CUDA_CHECK(
        cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, shared_bytes));
    kernel<<<grid, threads, shared_bytes>>>(job);
}

const AddRung<Job> rung({.order = 5,
                         .name = "pipelined",
                         .idea = "asynchronous copies, and 128 sums a thread",
                         .run = run});

}  // namespace
}  // namespace banks::matmul
