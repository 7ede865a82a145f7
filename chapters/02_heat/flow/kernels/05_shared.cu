// A block loads its tile and the ring of cells around it (the halo) into shared memory, pinning as
// it goes, and then blends from there. Each cell is loaded about once instead of five times. But
// the other four loads were hits in L1, and device memory moves as many bytes as before.

#include "chapters/02_heat/flow/job.hpp"
#include "common/cuda/device.hpp"

namespace heat::flow {
namespace {

constexpr int tile_width = 32;
constexpr int tile_height = 32;
constexpr int block_height = 8;  // so each thread blends four cells

__global__ void step_shared(float* next, const float* current, const float* sources, int width,
                            int height, int pitch, float rate, float retain) {
    __shared__ float tile[tile_height + 2][tile_width + 2];
    const int left = blockIdx.x * tile_width;
    const int top = blockIdx.y * tile_height;

    // The tile has more cells than the block has threads, so the threads take turns. None of them
    // leaves early: those beyond the plate's edge still have cells to load for the others.
    constexpr int cells = (tile_height + 2) * (tile_width + 2);
#pragma unroll
    // [load]
    for (int first = 0; first < cells; first += block_height * tile_width) {
        const int i = first + threadIdx.y * tile_width + threadIdx.x;
        const int row = i / (tile_width + 2);
        const int column = i % (tile_width + 2);
        const int x = min(max(left + column - 1, 0), width - 1);
        const int y = min(max(top + row - 1, 0), height - 1);
        if (i < cells) {
            const float source = sources[y * pitch + x];
            const float temperature = current[y * pitch + x];
            tile[row][column] = source != 0 ? source : temperature;
        }
    }
    __syncthreads();
    // [/load]

    const int column = threadIdx.x + 1;
    for (int row = threadIdx.y + 1; row <= tile_height; row += block_height) {
        const int x = left + column - 1;
        const int y = top + row - 1;
        if (x < width && y < height) {
            next[y * pitch + x] =
                blend(tile[row][column], tile[row - 1][column], tile[row + 1][column],
                      tile[row][column - 1], tile[row][column + 1], rate, retain);
        }
    }
}

void run(Job& job) {
    const auto [width, height] = job.size;
    const auto [rate, retain] = job.physics;
    const dim3 block(tile_width, block_height);
    const dim3 grid = grid_for(job.size, dim3(tile_width, tile_height));
    for (int step = 0; step < job.steps; ++step) {
        step_shared<<<grid, block>>>(job.next, job.current, job.sources, width, height, job.pitch,
                                     rate, retain);
        job.swap_grids();
    }
}

// The higher rungs have strips of 128 columns, and more to set up. A single step of a sliver does
// not pay for that: of a tall one, which would leave most lanes idle, or of one with hardly a cell.
bool is_one_step_of_a_sliver(const Job& job) {
    const auto [width, height] = job.size;
    const int multiprocessors = device().multiprocessors;
    const bool tall = width <= tile_width && height > 100 * multiprocessors;
    const bool slight = height <= block_height && width <= tile_width * multiprocessors;
    return job.steps == 1 && (tall || slight);
}

const AddRung<Job> rung({.order = 5,
                         .name = "shared",
                         .idea = "a tile and its halo in shared memory",
                         .run = run,
                         .best_for = is_one_step_of_a_sliver});

}  // namespace
}  // namespace heat::flow
