// Twelve steps for one trip through device memory.
//
// A warp streams down a strip (see strip.cuh). The row that it loads lets it take step 1 of the row
// above, which lets it take step 2 of the row above that, and so on: a pipeline that keeps two rows
// of each time level in registers and writes only the last level.

#include <cuda_pipeline_primitives.h>

#include "chapters/02_heat/flow/kernels/strip.cuh"
#include "common/cuda/device.hpp"

namespace heat::flow {
namespace {

constexpr int depth = 12;                     // steps a pass
constexpr int blocks_per_multiprocessor = 8;  // as many as the pipeline's registers allow
constexpr int waves = 2;                      // pieces for each such place on the card
constexpr int batch = 3;   // rows a turn of the loop; with three, their registers rotate in place
constexpr int stages = 2;  // batches in shared memory: the one in use, and those on their way
static_assert(marks_per_word % batch == 0);

// A block is a single warp. Every branch then depends on blockIdx alone, so the compiler can see
// that the lanes never part; if it cannot, it guards each shuffle and runs out of registers.
struct Pass {
    Job job;
    Pieces pieces;
    Physics physics[depth];  // by level. A pass with fewer steps to take starts with idle levels.
    bool is_last;
};

// Each level is at a different row, with different sources, and there are no registers left for
// their physics. So it is looked up, by the row's mark and the level.
struct PhysicsByLevel {
    RowPhysics levels[depth];
    float4 padding;  // so that different marks fall in different banks
};
using PhysicsTable = PhysicsByLevel[16];

__device__ void fill(PhysicsTable& table, const Pass& pass) {
    const unsigned mark = threadIdx.x;
    for (int level = 0; mark < 16 && level < depth; ++level) {
        const bool holds_sources = !pass.is_last || level < depth - 1;
        table[mark].levels[level] = physics_of(holds_sources ? mark : 0, pass.physics[level]);
    }
    __syncwarp();
}

// Rows must be asked for long before they are needed. Loads into registers will not do: the
// compiler saves registers by moving a load down to its use. An asynchronous copy into shared
// memory stays where it is written. Every lane has places of its own, so none waits for another.
struct Stage {
    float4 cells[batch][warp_size];
    unsigned marks[warp_size];
};

template <bool plain>
__device__ void fetch(Stage& stage, unsigned turn, MirrorWalk& down, const Job& job,
                      const Piece& piece) {
    unsigned rows[batch];
    for (unsigned& row : rows) {
        row = down.next() * job.pitch;
    }
    if (plain || piece.inside) {
        for (int i = 0; i < batch; ++i) {
            __pipeline_memcpy_async(&stage.cells[i][threadIdx.x], &job.current[rows[i] + piece.x],
                                    sizeof(float4));
        }
    } else {
        for (int i = 0; i < 4 * batch; ++i) {
            __pipeline_memcpy_async(&stage.cells[i / 4][threadIdx.x].x + i % 4,
                                    &job.current[rows[i / 4] + piece.columns[i % 4]],
                                    sizeof(float));
        }
    }
    if (!plain) {
        __pipeline_memcpy_async(&stage.marks[threadIdx.x], &piece.marks_of(turn * batch),
                                sizeof(unsigned));
    }
    __pipeline_commit();
}

// The last two rows of each time level.
template <bool plain, bool loses_heat>
struct Pipeline {
    float4 upper[depth] = {};
    float4 middle[depth] = {};
    const PhysicsByLevel* physics[depth];  // of the middle rows

    // Takes the next row of the plate, and returns the row `depth` above it, `depth` steps later.
    __device__ float4 push(float4 row, const PhysicsByLevel* of_row, const Pass& pass) {
#pragma unroll
        for (int level = 0; level < depth; ++level) {
            // [level]
            const float4 lower = row;
            row = step_row<loses_heat>(
                upper[level], middle[level], lower,
                plain ? physics_of(0, pass.physics[level]) : physics[level]->levels[level]);
            upper[level] = middle[level];
            middle[level] = lower;
            // [/level]

            const PhysicsByLevel* of_lower = of_row;
            of_row = physics[level];
            physics[level] = of_lower;
        }
        return row;
    }
};

template <bool plain, bool loses_heat>
__device__ void stream_down(const Pass& pass, const Piece& piece, const PhysicsTable& table,
                            Stage (&ring)[stages]) {
    Pipeline<plain, loses_heat> pipeline;
    for (const PhysicsByLevel*& physics : pipeline.physics) {
        physics = &table[0];
    }
    MirrorWalk down(piece.top - depth, pass.job.size.height);
#pragma unroll 1
    for (unsigned turn = 0; turn < stages - 1; ++turn) {
        fetch<plain>(ring[turn], turn, down, pass.job, piece);
    }
#pragma unroll 1
    for (unsigned turn = 0; turn * batch < piece.bottom - piece.top + 2U * depth; ++turn) {
        const unsigned later = turn + stages - 1;
        fetch<plain>(ring[later % stages], later, down, pass.job, piece);
        __pipeline_wait_prior(stages - 1);
        const Stage& stage = ring[turn % stages];
        const unsigned marks = plain ? 0 : marks_from(stage.marks[threadIdx.x], turn * batch);
#pragma unroll
        for (int i = 0; i < batch; ++i) {
            const float4 row =
                pipeline.push(stage.cells[i][threadIdx.x], &table[marks >> 4 * i & 15], pass);
            piece.store(row, pass.job, piece.top - 2 * depth + static_cast<int>(turn * batch) + i);
        }
    }
    __pipeline_wait_prior(0);
}

// Most pieces are plain: they hold no source and lie clear of the sides, and so need no table. The
// others take longer, and must start first, or the card would end up waiting for the last of them.
struct Order {
    uint2* places;
    unsigned* counts;  // of the other pieces, from the front, and of plain ones, from the back
};

__global__ void put_in_order(Pieces pieces, Extent size, Order order) {
    const uint2 place{blockIdx.x, blockIdx.y};
    const Piece piece(pieces, size, place);
    unsigned marks = 0;
    for (int word = 0; word < pieces.words(); ++word) {
        marks |= piece.marks_of(word * marks_per_word);
    }
    const bool plain = __all_sync(all_lanes, marks == 0 && piece.inside);
    if (threadIdx.x == 0) {
        const unsigned before = atomicAdd(&order.counts[plain ? 1 : 0], 1);
        order.places[plain ? gridDim.x * gridDim.y - 1 - before : before] = place;
    }
}

template <bool loses_heat>
__global__ void __launch_bounds__(warp_size, blocks_per_multiprocessor)
    step_many(const __grid_constant__ Pass pass, Order order) {
    __shared__ PhysicsTable table;
    __shared__ Stage ring[stages];
    const unsigned rank = blockIdx.y * gridDim.x + blockIdx.x;
    const Piece piece(pass.pieces, pass.job.size, order.places[rank]);
    if (rank >= order.counts[0]) {
        stream_down<true, loses_heat>(pass, piece, table, ring);
    } else {
        fill(table, pass);
        stream_down<false, loses_heat>(pass, piece, table, ring);
    }
}

// Filling and draining the pipeline costs every piece 2 * depth rows, so pieces should be tall. But
// some are slower than others, so there should be several for each place on the card.
int piece_rows(Extent size) {
    const int pieces = waves * device().multiprocessors * blocks_per_multiprocessor;
    const int strips = ceil_div(size.width, 4 * warp_size - 2 * depth);
    return max(ceil_div(size.height, max(pieces / strips, 1)), depth);
}

struct Multistep {
    explicit Multistep(const Job& job)
        : plate(job.size, depth, piece_rows(job.size)),
          places(std::size_t{plate.grid.x} * plate.grid.y) {}

    void run(Job& job) {
        const Order order{places.data(), counts.data()};
        if (job.steps > 0) {
            plate.pin(job);
            counts.fill_bytes(0);
            put_in_order<<<plate.grid, warp_size>>>(plate.pieces, job.size, order);
        }
        for (int steps_left = job.steps; steps_left > 0; steps_left -= depth) {
            Pass pass{job, plate.pieces, {}, steps_left <= depth};
            const Physics idle{.rate = 0, .retain = 1};
            for (int level = 0; level < depth; ++level) {
                pass.physics[level] = depth - level <= steps_left ? job.physics : idle;
            }
            auto* kernel = job.physics.retain == 1 ? step_many<false> : step_many<true>;
            kernel<<<plate.grid, warp_size>>>(pass, order);
            job.swap_grids();
        }
    }

    CutPlate plate;
    DeviceBuffer<uint2> places;
    DeviceBuffer<unsigned> counts{2};
};

// With fewer cells than this for each multiprocessor, the pieces are mostly filling and draining.
bool is_large(const Job& job) {
    return job.size.area() > std::size_t{40'000} * device().multiprocessors;
}

const AddRung<Job> rung({.order = 6,
                         .name = "multistep",
                         .idea = "twelve steps a pass, in a pipeline of registers",
                         .prepare = with_setup<Multistep>,
                         .any_height = true,
                         .best_for = is_large});

}  // namespace
}  // namespace heat::flow
