// A whole tile in registers, for many steps.
//
// `multistep` needs tall pieces, and a window's plate has too few of them to fill a card. Here a
// block loads a whole tile, each warp a band of its rows (see strip.cuh), and takes its steps in
// place. Only a band's first and last rows go through shared memory, to the warps above and below.
// tiling.cpp chooses the size of the tiles, and tickets.cuh hands them out.

#include <algorithm>

#include "chapters/02_heat/flow/kernels/strip.cuh"
#include "chapters/02_heat/flow/kernels/tickets.cuh"
#include "chapters/02_heat/flow/tiling.hpp"
#include "common/cuda/buffer.hpp"
#include "common/cuda/device.hpp"

namespace heat::flow {
namespace {

using Marks = unsigned long long;     // of all the rows of a band, four bits each
using PhysicsTable = RowPhysics[16];  // by a row's mark

struct Launch {
    Job job;
    Tiling tiling;
    Tickets tickets;
    Marks* marks;  // for each thread of each tile; the first pass fills them in
};

// Loads the rows from `top` down. Other blocks write the grid during the launch, and this SM's L1
// cache would not notice, so __ldcg goes straight to L2.
template <int band_rows>
__device__ void load(float4 (&band)[band_rows], const float* grid, const Launch& launch,
                     const Columns& columns, int top) {
    const auto cells_of = [&](unsigned y) {
        return __ldcg(reinterpret_cast<const float4*>(&grid[y * launch.job.pitch + columns.x]));
    };
    const int height = launch.job.size.height;
    if (!columns.at_side && top >= 0 && top + band_rows <= height) {
#pragma unroll
        for (int i = 0; i < band_rows; ++i) {
            band[i] = cells_of(top + i);
        }
        return;
    }

    // The mirror image matters only as far out as heat can travel in a pass.
    const int needed = columns.on_plate ? height + launch.tiling.depth - top : 0;
    MirrorWalk down(top, height);
#pragma unroll
    for (int i = 0; i < band_rows; ++i) {
        const int y = down.next();
        band[i] = i < needed ? cells_of(y) : float4{};
    }
    if (columns.at_side) {
        __shared__ float4 rows[most_warps(band_rows)][warp_size];
#pragma unroll
        for (float4& cells : band) {
            rows[threadIdx.y][threadIdx.x] = cells;
            __syncwarp();
            if (!columns.inside) {
                cells = columns.seen_in(rows[threadIdx.y]);
            }
            __syncwarp();
        }
    }
}

__device__ unsigned pin_cell(float& cell, float source) {
    cell = source != 0 ? source : cell;
    return source != 0 ? 1 : 0;
}

template <int band_rows>
__device__ Marks pin(float4 (&band)[band_rows], const float4 (&sources)[band_rows]) {
    Marks marks = 0;
#pragma unroll
    for (int i = 0; i < band_rows; ++i) {
        const Marks mark =
            pin_cell(band[i].x, sources[i].x) | pin_cell(band[i].y, sources[i].y) << 1 |
            pin_cell(band[i].z, sources[i].z) << 2 | pin_cell(band[i].w, sources[i].w) << 3;
        marks |= mark << 4 * i;
    }
    return marks;
}

// The rates stay in registers. There are none left for the retains, which most jobs do not need.
template <int band_rows>
struct BandPhysics {
    const RowPhysics* table;
    Marks marks;
    float4 rates[band_rows];

    // Were the rates worked out from the marks, the compiler would do that again in every step.
    __device__ BandPhysics(const PhysicsTable& by_mark, Marks band_marks)
        : table(by_mark), marks(band_marks) {
#pragma unroll
        for (int i = 0; i < band_rows; ++i) {
            rates[i] = table[marks >> 4 * i & 15].rate;
        }
    }

    [[nodiscard]] __device__ RowPhysics of_row(int i) const {
        return {rates[i], table[marks >> 4 * i & 15].retain};
    }
};

// The two rows on either side of each line between bands. Line n is at the top of warp n's band.
template <int band_rows>
struct Border {
    float4 above[most_warps(band_rows) + 1][warp_size];
    float4 below[most_warps(band_rows) + 1][warp_size];
};

template <int band_rows>
struct Shared {
    PhysicsTable table;
    Border<band_rows> borders[2];  // steps take turns with them, so one barrier a step is enough

    // One warp calls this. No band lies beyond the outermost lines, and any value will do there,
    // because the rows beside them go stale anyway.
    __device__ void set_up(Physics physics) {
        const int lane = threadIdx.x;
        if (lane < 16) {
            table[lane] = physics_of(lane, physics);
        }
        for (Border<band_rows>& border : borders) {
            border.above[0][lane] = border.below[blockDim.y][lane] = float4{};
        }
    }
};

template <bool loses_heat, int band_rows>
__device__ void step_band(float4 (&band)[band_rows], const BandPhysics<band_rows>& physics,
                          Border<band_rows>& border) {
    const int lane = threadIdx.x;
    const int warp = threadIdx.y;
    // [exchange]
    border.below[warp][lane] = band[0];
    border.above[warp + 1][lane] = band[band_rows - 1];
    __syncthreads();
    float4 up = border.above[warp][lane];
    const float4 below = border.below[warp + 1][lane];
    // [/exchange]
#pragma unroll
    for (int i = 0; i < band_rows; ++i) {
        const float4 row = band[i];
        const float4 down = i + 1 < band_rows ? band[i + 1] : below;
        band[i] = step_row<loses_heat>(up, row, down, physics.of_row(i));
        up = row;
    }
}

// Takes `steps` steps. In the first `held` of them the sources keep their temperatures.
template <bool loses_heat, int band_rows>
__device__ void take_steps(float4 (&band)[band_rows], Shared<band_rows>& shared, Marks marks,
                           int held, int steps) {
    BandPhysics<band_rows> physics(shared.table, marks);
    int step = 0;
#pragma unroll 1
    for (; step + 2 <= held; step += 2) {
        step_band<loses_heat>(band, physics, shared.borders[0]);
        step_band<loses_heat>(band, physics, shared.borders[1]);
    }
#pragma unroll 1
    for (; step < steps; ++step) {
        physics = {shared.table, step < held ? marks : 0};
        step_band<loses_heat>(band, physics, shared.borders[step % 2]);
    }
}

template <bool loses_heat, int band_rows>
__device__ void do_task(Task task, const Launch& launch, Shared<band_rows>& shared) {
    const Job& job = launch.job;
    const int depth = launch.tiling.depth;
    const int steps_left = job.steps - task.pass * depth;
    const Extent kept = launch.tiling.kept();
    const int left = task.column * kept.width;
    const int top = task.row * kept.height;
    const Columns columns(left - launch.tiling.margin(), job.size.width);
    const int y = top - depth + static_cast<int>(threadIdx.y) * band_rows;

    const std::size_t warp = std::size_t{blockDim.y} * launch.tickets.tile_of(task) + threadIdx.y;
    Marks* saved_marks = &launch.marks[warp * warp_size + threadIdx.x];
    Marks marks = task.pass > 0 ? __ldcg(saved_marks) : 0;
    float4 band[band_rows];
    load(band, task.pass % 2 == 0 ? job.current : job.next, launch, columns, y);
    if (task.pass == 0) {
        float4 sources[band_rows];
        load(sources, job.sources, launch, columns, y);
        marks = pin(band, sources);
        if (steps_left > depth) {
            *saved_marks = marks;
        }
    }

    take_steps<loses_heat>(band, shared, marks, min(steps_left - 1, depth), min(steps_left, depth));

    const bool fresh = columns.on_plate && columns.x >= left && columns.x < left + kept.width;
    const unsigned kept_rows = fresh ? min(kept.height, job.size.height - top) : 0;
    float* grid = task.pass % 2 == 0 ? job.next : job.current;
#pragma unroll
    for (int i = 0; i < band_rows; ++i) {
        // As an unsigned number, a row above the top is far below the bottom.
        if (static_cast<unsigned>(y + i - top) < kept_rows) {
            store(band[i], grid, job.pitch, columns.x, y + i);
        }
    }
}

template <bool loses_heat, int band_rows>
__global__ void __launch_bounds__(most_warps(band_rows) * warp_size, 1)
    step_tile(const __grid_constant__ Launch launch) {
    __shared__ Shared<band_rows> shared;
    if (threadIdx.y == 0) {
        shared.set_up(launch.job.physics);
    }
    __syncthreads();

    // A single pass has a block for each tile, and nothing to wait for.
    const Tickets& tickets = launch.tickets;
    const bool single = tickets.end_pass == tickets.first_pass + 1;
    Task task{.pass = -1, .column = 0, .row = 0};
    do {
        task = single ? tickets.task_of(blockIdx.x) : tickets.next(task);
        if (task.pass >= tickets.end_pass) {
            return;
        }
        do_task<loses_heat>(task, launch, shared);
    } while (!single);
}

template <bool loses_heat>
auto* kernel_for(int band_rows) {
    return band_rows == 4    ? step_tile<loses_heat, 4>
           : band_rows == 10 ? step_tile<loses_heat, 10>
                             : step_tile<loses_heat, 14>;
}

class Resident {
public:
    explicit Resident(const Job& /*job*/) {}

    // A window changes the number of steps as it runs, so the tiling is chosen each time.
    void run(Job& job) {
        if (job.steps > 0) {
            run(job, best_tiling(job.size, job.steps, device().multiprocessors));
        }
    }

    void run(Job& job, Tiling tiling) {
        const int across = ceil_div(job.size.width, tiling.kept().width);
        const int down = ceil_div(job.size.height, tiling.kept().height);
        const int tiles = across * down;
        const int passes = tiling.passes(job.steps);
        const int blocks =
            std::min(tiles, device().multiprocessors * tiling.blocks_per_multiprocessor());
        const dim3 block(warp_size, tiling.warps);
        make_room(marks_, std::size_t{block.x} * block.y * tiles);
        make_room(counters_, 1 + tiles);

        // A thousand tasks for each block hide the launch, and end long before a watchdog objects.
        const int passes_each = std::max(1000 * blocks / tiles, 1);
        auto* kernel = job.physics.retain == 1 ? kernel_for<false>(tiling.band_rows)
                                               : kernel_for<true>(tiling.band_rows);
        for (int first = 0; first < passes; first += passes_each) {
            const int end = std::min(first + passes_each, passes);
            const bool single = end == first + 1;
            if (!single) {
                CUDA_CHECK(cudaMemsetAsync(counters_.data(), 0, (1 + tiles) * sizeof(Counter)));
            }
            const Tickets tickets{across, down, first, end, counters_.data(), counters_.data() + 1};
            kernel<<<single ? tiles : blocks, block>>>(Launch{job, tiling, tickets, marks_.data()});
        }
        if (passes % 2 == 1) {
            job.swap_grids();
        }
    }

private:
    template <class T>
    static void make_room(DeviceBuffer<T>& buffer, std::size_t count) {
        if (buffer.size() < count) {
            buffer = DeviceBuffer<T>(count);
        }
    }

    DeviceBuffer<Marks> marks_;
    DeviceBuffer<Counter> counters_;
};

const AddRung<Job> rung({.order = 7,
                         .name = "resident",
                         .idea = "a tile stays in registers, and one launch makes many passes",
                         .prepare = with_setup<Resident>,
                         .any_height = true});

}  // namespace

void run_tiled(Job& job, Tiling tiling) {
    Resident resident(job);
    resident.run(job, tiling);
    finish_launches("resident");
}

}  // namespace heat::flow
