// Twelve steps for one trip through device memory.
//
// A warp streams down a strip (see strip.cuh). The row that it loads lets it take step 1 of the row
// above, which lets it take step 2 of the row above that, and so on: a pipeline that keeps two rows
// of each time level in registers and writes only the last level.

#include <cuda_pipeline_primitives.h>

#include "chapters/02_heat/flow/kernels/pieces.cuh"
#include "chapters/02_heat/flow/tiling.hpp"
#include "common/cuda/buffer.hpp"
#include "common/cuda/device.hpp"

namespace heat::flow {
namespace {

constexpr int depth = Pieces::depth;
constexpr int blocks_per_multiprocessor = 8;  // as many as the pipeline's registers allow
constexpr int batch = 3;   // rows a turn of the loop; with three, their registers rotate in place
constexpr int stages = 4;  // batches in shared memory: the one in use, and those on their way
constexpr int turns_per_word = marks_per_word / batch;
static_assert(marks_per_word % batch == 0);

// The loop is compiled for three paths, because each special case slows it down.
enum class Path {
    plain,   // for most pieces: no sources, and no side of the plate
    marked,  // for the other pieces, if no heat is lost and all the levels are alike
    general,
};

// Each level is at a different row, with different sources, and there are no registers left for
// their physics. So it is looked up, by the row's mark and the level.
struct PhysicsByLevel {
    RowPhysics levels[depth];
    float4 padding;  // so that different marks fall in different banks
};
using PhysicsTable = PhysicsByLevel[16];

// A job's last pass frees the sources in its last level. If it has fewer steps to take than there
// are levels, it starts with idle ones.
__device__ void fill(PhysicsTable& table, const Job& job, int levels) {
    const unsigned mark = threadIdx.x;
    const Physics idle{.rate = 0, .retain = 1};
    for (int level = 0; mark < 16 && level < levels; ++level) {
        const bool holds_sources = job.steps > depth || level < depth - 1;
        table[mark].levels[level] =
            physics_of(holds_sources ? mark : 0, depth - level <= job.steps ? job.physics : idle);
    }
    __syncwarp();
}

// Rows must be asked for long before they are needed. Loads into registers will not do: the
// compiler saves registers by moving a load down to its use. An asynchronous copy into shared
// memory stays where it is written.
struct Stage {
    float4 cells[batch][warp_size];
    unsigned marks[warp_size];
};

template <Path path>
__device__ void fetch(Stage& stage, unsigned turn, MirrorWalk& down, const Job& job,
                      const Piece& piece) {
    const int x = piece.columns.on_plate ? piece.columns.x : 0;
    for (auto& row : stage.cells) {
        const unsigned cell = down.next() * job.pitch + x;
        __pipeline_memcpy_async(&row[threadIdx.x], &job.current[cell], sizeof(float4));
    }
    if (path != Path::plain) {
        __pipeline_memcpy_async(&stage.marks[threadIdx.x],
                                &piece.marks[turn / turns_per_word * warp_size], sizeof(unsigned));
    }
    __pipeline_commit();
}

// The last two rows of each time level.
template <Path path, bool loses_heat>
struct Pipeline {
    float4 upper[depth] = {};
    float4 middle[depth] = {};
    const PhysicsByLevel* lookups[depth];  // of the middle rows

    // Takes the next row of the plate, and returns the row `depth` above it, `depth` steps later.
    __device__ float4 push(float4 row, const PhysicsByLevel* of_row, Physics usual) {
#pragma unroll
        for (int level = 0; level < depth; ++level) {
            const RowPhysics physics =
                path == Path::plain ? physics_of(0, usual)
                                    : lookups[level]->levels[path == Path::general ? level : 0];
            // [level]
            const float4 lower = row;
            row = step_row<loses_heat>(upper[level], middle[level], lower, physics);
            upper[level] = middle[level];
            middle[level] = lower;
            // [/level]

            const PhysicsByLevel* of_lower = of_row;
            of_row = lookups[level];
            lookups[level] = of_lower;
        }
        return row;
    }
};

template <Path path, bool loses_heat>
__device__ void stream_down(const Job& job, const Piece& piece, int rows, const PhysicsTable& table,
                            Stage (&ring)[stages]) {
    Pipeline<path, loses_heat> pipeline;
    for (const PhysicsByLevel*& lookup : pipeline.lookups) {
        lookup = &table[0];
    }
    MirrorWalk down(piece.top - depth, job.size.height);
#pragma unroll 1
    for (unsigned turn = 0; turn < stages - 1; ++turn) {
        fetch<path>(ring[turn], turn, down, job, piece);
    }
    int y = piece.top - 2 * depth;  // of the row that leaves the pipeline next
#pragma unroll 1
    for (unsigned turn = 0; y < piece.top + rows; ++turn) {
        const unsigned later = turn + stages - 1;
        fetch<path>(ring[later % stages], later, down, job, piece);
        __pipeline_wait_prior(stages - 1);
        if (path != Path::plain) {
            __syncwarp();  // a lane beyond a side reads what other lanes have copied
        }
        const Stage& stage = ring[turn % stages];
        const unsigned marks =
            path == Path::plain ? 0 : stage.marks[threadIdx.x] >> turn % turns_per_word * batch * 4;
#pragma unroll
        for (int i = 0; i < batch; ++i, ++y) {
            const float4 loaded = path == Path::plain ? stage.cells[i][threadIdx.x]
                                                      : piece.columns.seen_in(stage.cells[i]);
            const float4 row = pipeline.push(loaded, &table[marks >> 4 * i & 15], job.physics);
            if (piece.writes(y)) {
                store(row, job.next, job.pitch, piece.columns.x, y);
            }
        }
        if (path != Path::plain) {
            __syncwarp();  // the next turn overwrites this stage
        }
    }
    __pipeline_wait_prior(0);
}

// A block is a single warp. Every branch then depends on blockIdx alone, so the compiler can see
// that the lanes never part; if it cannot, it guards each shuffle and runs out of registers.
// `job.steps` counts this pass's steps and all that follow.
template <bool general>
__global__ void __launch_bounds__(warp_size, blocks_per_multiprocessor)
    step_many(Job job, Pieces pieces) {
    __shared__ PhysicsTable table;
    __shared__ Stage ring[stages];
    const unsigned rank = blockIdx.y * gridDim.x + blockIdx.x;
    const Piece piece(pieces, job.size, pieces.order[rank]);
    const int rows = min(pieces.rows, job.size.height - piece.top);
    if (job.steps >= depth && rank >= pieces.counts[0]) {
        stream_down<Path::plain, general>(job, piece, rows, table, ring);
    } else {
        fill(table, job, general ? depth : 1);
        stream_down<general ? Path::general : Path::marked, general>(job, piece, rows, table, ring);
    }
}

int blocks_at_once() {
    return device().multiprocessors * blocks_per_multiprocessor;
}

// The rows that one warp after another streams through in a pass. Filling and draining the pipeline
// costs every piece 2 * depth rows, so pieces should be tall. But the card runs them in waves, and
// a wave that is partly empty takes as long as a full one.
long long rows_in_turn(Extent size, int rows) {
    const dim3 grid = grid_for(size, dim3(Pieces::columns, rows));
    return ceil_div(static_cast<long long>(grid.x) * grid.y, blocks_at_once()) * (rows + 2 * depth);
}

int piece_rows(Extent size) {
    const int strips = ceil_div(size.width, Pieces::columns);
    int best = size.height;
    for (int waves = 1; waves <= 4; ++waves) {
        const int pieces_down = max(waves * blocks_at_once() / strips, 1);
        const int rows = max(ceil_div(size.height, pieces_down), depth);
        best = rows_in_turn(size, rows) < rows_in_turn(size, best) ? rows : best;
    }
    return best;
}

struct Multistep {
    explicit Multistep(const Job& job)
        : pieces{.rows = piece_rows(job.size)},
          grid(grid_for(job.size, dim3(Pieces::columns, pieces.rows))),
          order(std::size_t{grid.x} * grid.y),
          marks(order.size() * pieces.words() * warp_size) {
        pieces.marks = marks.data();
        pieces.order = order.data();
        pieces.counts = counts.data();
    }

    void run(Job& job) {
        if (job.steps > 0) {
            counts.fill_bytes(0);
            pin_and_mark<<<grid, dim3(warp_size, 16)>>>(job, pieces);
        }
        for (int steps_left = job.steps; steps_left > 0; steps_left -= depth) {
            Job rest = job;
            rest.steps = steps_left;
            const bool general = job.physics.retain != 1 || steps_left <= depth;
            auto* kernel = general ? step_many<true> : step_many<false>;
            kernel<<<grid, warp_size>>>(rest, pieces);
            job.swap_grids();
        }
    }

    Pieces pieces;
    dim3 grid;
    DeviceBuffer<uint2> order;
    DeviceBuffer<unsigned> marks;
    DeviceBuffer<unsigned> counts{2};
};

// This rung needs a large plate, or its pieces are mostly filling and draining, and many steps, to
// pay for pin_and_mark. So its time is estimated, as that of `resident` is, with an H100's cycles.
bool beats_resident(const Job& job) {
    if (job.steps == 0) {
        return false;
    }
    const double pass = 9000 + 745.0 * rows_in_turn(job.size, piece_rows(job.size));
    const double pinning = 0.8 * pass;
    const int multiprocessors = device().multiprocessors;
    const Tiling tiling = best_tiling(job.size, job.steps, multiprocessors);
    return pinning + pass * ceil_div(static_cast<long long>(job.steps), depth) <
           cycles_for(tiling, job.size, job.steps, multiprocessors);
}

const AddRung<Job> rung({.order = 6,
                         .name = "multistep",
                         .idea = "twelve steps a pass, in a pipeline of registers",
                         .prepare = with_setup<Multistep>,
                         .any_height = true,
                         .best_for = beats_resident});

}  // namespace
}  // namespace heat::flow
