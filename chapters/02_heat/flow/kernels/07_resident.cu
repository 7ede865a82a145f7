// For a small plate: all of it in registers at once, for sixteen steps a launch.
//
// The last rung needs tall pieces, and a small plate has too few of them to fill a card. Here a
// block loads a whole tile, each warp a band of its rows (see strip.cuh), and takes its steps in
// place. Only a band's first and last rows go through shared memory, to the warps above and below.

#include "chapters/02_heat/flow/kernels/strip.cuh"
#include "common/cuda/device.hpp"

namespace heat::flow {
namespace {

constexpr int depth = 16;
constexpr int warps = 12;  // a multiple of a multiprocessor's four schedulers
constexpr int band_rows = 10;
constexpr int useful_rows = warps * band_rows - 2 * depth;

struct Border {
    float4 first[warps][warp_size];
    float4 last[warps][warp_size];
};

template <bool loses_heat>
__device__ void step_band(float4 (&band)[band_rows], const RowPhysics (&physics)[band_rows],
                          Border& border) {
    const int lane = threadIdx.x;
    const int warp = threadIdx.y;
    border.first[warp][lane] = band[0];
    border.last[warp][lane] = band[band_rows - 1];
    __syncthreads();

    // The outermost warps have no neighbour, and read rubbish into rows that go stale anyway.
    float4 up = border.last[max(warp - 1, 0)][lane];
    const float4 below = border.first[min(warp + 1, warps - 1)][lane];
#pragma unroll
    for (int i = 0; i < band_rows; ++i) {
        const float4 row = band[i];
        band[i] =
            step_row<loses_heat>(up, row, i + 1 < band_rows ? band[i + 1] : below, physics[i]);
        up = row;
    }
}

__device__ void load_band(float4 (&band)[band_rows], const Job& job, const Piece& piece, int top) {
    MirrorWalk down(top, job.size.height);
    if (piece.inside) {
#pragma unroll
        for (float4& cells : band) {
            cells =
                *reinterpret_cast<const float4*>(&job.current[down.next() * job.pitch + piece.x]);
        }
    } else {
#pragma unroll
        for (float4& cells : band) {
            const float* row = &job.current[down.next() * job.pitch];
            cells = make_float4(row[piece.columns[0]], row[piece.columns[1]], row[piece.columns[2]],
                                row[piece.columns[3]]);
        }
    }
}

template <bool loses_heat>
__global__ void __launch_bounds__(warps* warp_size, 1)
    step_tile(Job job, Pieces pieces, int steps, bool holds_sources) {
    // Steps take turns with two borders, so that one barrier a step is enough.
    __shared__ Border borders[2];
    const Piece piece(pieces, job.size, {blockIdx.x, blockIdx.y});
    const int first = threadIdx.y * band_rows;

    float4 band[band_rows];
    RowPhysics physics[band_rows];
    load_band(band, job, piece, piece.top - depth + first);
#pragma unroll
    for (int i = 0; i < band_rows; ++i) {
        const unsigned mark = marks_from(piece.marks_of(first + i), first + i);
        physics[i] = physics_of(holds_sources ? mark : 0, job.physics);
    }
#pragma unroll 2
    for (int step = 0; step < steps; ++step) {
        step_band<loses_heat>(band, physics, borders[step % 2]);
    }
#pragma unroll
    for (int i = 0; i < band_rows; ++i) {
        piece.store(band[i], job, piece.top - depth + first + i);
    }
}

struct Resident {
    explicit Resident(const Job& job) : plate(job.size, depth, useful_rows) {}

    void pass(Job& job, int steps, bool holds_sources) const {
        auto* kernel = job.physics.retain == 1 ? step_tile<false> : step_tile<true>;
        kernel<<<plate.grid, dim3(warp_size, warps)>>>(job, plate.pieces, steps, holds_sources);
        job.swap_grids();
    }

    void run(Job& job) const {
        if (job.steps == 0) {
            return;
        }
        plate.pin(job);
        for (int steps_left = job.steps - 1; steps_left > 0; steps_left -= depth) {
            pass(job, min(steps_left, depth), true);
        }
        pass(job, 1, false);
    }

    CutPlate plate;
};

std::string refusal(const Job& job) {
    return ceil_div(job.size.height, useful_rows) > tallest_grid
               ? "the plate is taller than a grid of tiles"
               : "";
}

const AddRung<Job> rung({.order = 7,
                         .name = "resident",
                         .idea = "a small plate stays in registers for sixteen steps",
                         .prepare = with_setup<Resident>,
                         .refusal = refusal,
                         .any_height = true});

}  // namespace
}  // namespace heat::flow
