// The tiles go from global to shared memory by asynchronous copies, which need no registers and
// which no instruction waits for. The registers that this frees hold up to twice as many sums, and
// the operands of the next k, read while those of this one are multiplied. That is in
// tile_product.cuh.
//
// No one size of tile suits every product, and a block for each tile seldom gives every
// multiprocessor the same work. So the blocks follow a plan: see plan.hpp.

#include "chapters/04_banks/four_floats.cuh"
#include "chapters/04_banks/matmul/plan.hpp"
#include "chapters/04_banks/matmul/tile_product.cuh"
#include "common/cuda/buffer.hpp"
#include "common/cuda/device.hpp"

namespace banks::matmul {
namespace {

// The column and row of a tile's first element.
template <class Shape>
__device__ int2 origin_of(const Plan& plan, int tile) {
    return make_int2(tile % plan.tiles_across * Shape::width,
                     tile / plan.tiles_across * Shape::height);
}

template <class Shape, bool aligned>
__global__ void __launch_bounds__(Shape::threads, Shape::resident)
    matmul_pipelined(Job job, Plan plan, float* scratch) {
    // The first step begins before k = 0, so that the last ends exactly at the depth.
    const int k_of_first_step = job.depth - plan.steps * Shape::depth;

    // Whole tiles first, and then this block's share of the line, one piece at a time.
    int whole_tile = blockIdx.x;
    int start = plan.start_of(blockIdx.x);
    const int end = plan.start_of(blockIdx.x + 1);
    while (whole_tile < plan.whole_tiles || start < end) {
        const bool whole = whole_tile < plan.whole_tiles;
        const int tile = whole ? whole_tile : plan.whole_tiles + start / plan.steps;
        const int first = whole ? 0 : start % plan.steps;
        const int steps = whole ? plan.steps : min(end - start, plan.steps - first);
        const int2 origin = origin_of<Shape>(plan, tile);
        const Sums<Shape, aligned> sums = tile_product<Shape, aligned>(
            job, origin, k_of_first_step + first * Shape::depth, steps);
        if (whole) {
            sums.store(job.c, job.size, origin);
            whole_tile += plan.blocks;
        } else {
            const int place = Plan::place_of(blockIdx.x, tile - plan.whole_tiles);
            sums.store(scratch + place * Shape::area, {Shape::width, job.size.height - origin.y},
                       make_int2(0, 0));
            start += steps;
        }
        __syncthreads();  // the next tile uses the same shared memory
    }
}

constexpr int adders = 128;  // threads in a block of add_pieces

// A row of blocks for each split tile, and four elements for each thread. Floats give a different
// sum in a different order, so atomic additions would change the result from run to run.
template <class Shape, bool aligned>
__global__ void add_pieces(Job job, Plan plan, const float* scratch) {
    const int split_tile = blockIdx.y;
    const int element = 4 * (blockIdx.x * adders + threadIdx.x);
    const int2 origin = origin_of<Shape>(plan, plan.whole_tiles + split_tile);
    const int x = origin.x + element % Shape::width;
    const int y = origin.y + element / Shape::width;
    if (x >= job.size.width || y >= job.size.height) {
        return;
    }
    const int first = plan.block_of(split_tile * plan.steps);
    const int last = plan.block_of((split_tile + 1) * plan.steps - 1);
    float4 sum = make_float4(0, 0, 0, 0);
#pragma unroll 16
    for (int block = first; block <= last; ++block) {
        const float* piece = scratch + Plan::place_of(block, split_tile) * Shape::area;
        const float4 four = *reinterpret_cast<const float4*>(piece + element);
        sum = make_float4(sum.x + four.x, sum.y + four.y, sum.z + four.z, sum.w + four.w);
    }
    store_four<aligned>(job.c, job.size, x, y, sum);
}

template <class Shape, bool aligned>
void launch(const Job& job, const Plan& plan, float* scratch) {
    matmul_pipelined<Shape, aligned><<<plan.blocks, Shape::threads>>>(job, plan, scratch);
    if (plan.split_tiles > 0) {
        const dim3 grid(Shape::area / 4 / adders, plan.split_tiles);
        add_pieces<Shape, aligned><<<grid, adders>>>(job, plan, scratch);
    }
}

// Asynchronous copies of 16 bytes skip the L1 cache. If b is very narrow, all the multiprocessors
// would then queue for the same few lines of L2.
bool moves_fours(const Job& job) {
    return job.size.width % 4 == 0 && job.size.width >= 32;
}

// The compiler must know a tile's size, so each tiling has kernels of its own.
template <int tiling = 0>
void launch_tiling(const Job& job, const Plan& plan, float* scratch) {
    if constexpr (tiling < std::ssize(tilings)) {
        if (plan.tiling != tiling) {
            launch_tiling<tiling + 1>(job, plan, scratch);
        } else if (moves_fours(job)) {
            launch<ShapeOf<tiling>, true>(job, plan, scratch);
        } else {
            launch<ShapeOf<tiling>, false>(job, plan, scratch);
        }
    }
}

struct Pipelined {
    explicit Pipelined(const Job& job)
        : plan(best_plan(job.size, job.depth, device().multiprocessors)),
          scratch(plan.scratch_floats()) {}

    void run(const Job& job) const { follow_plan(job, plan, scratch.data()); }

    Plan plan;
    DeviceBuffer<float> scratch;
};

const AddRung<Job> rung({.order = 5,
                         .name = "pipelined",
                         .idea = "asynchronous copies, and equal work for every multiprocessor",
                         .prepare = with_setup<Pipelined>,
                         .any_height = true});

}  // namespace

void follow_plan(const Job& job, const Plan& plan, float* scratch) {
    launch_tiling(job, plan, scratch);
}

}  // namespace banks::matmul
