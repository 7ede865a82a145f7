#pragma once

// Many passes in one launch.
//
// A tile's next pass needs only the last pass of the tiles around it, not of the whole plate. So
// the work is numbered, pass by pass and tile by tile. A block draws the next number (a "ticket"),
// waits until the tiles around its own are ready, does the work, says so, and draws again.
//
// A block must never wait for one that may not have started. Here it waits only for lower tickets,
// and those were drawn by blocks that are running. The lowest unfinished ticket waits for nothing.

#include "common/cuda/grid.hpp"

namespace heat::flow {

// One pass over one tile.
struct Task {
    int pass, column, row;
};

// It has a 32-byte sector to itself, so that blocks which watch different counters do not queue.
struct alignas(32) Counter {
    unsigned value;
};

// The work of one launch. Its counters start at zero; a single pass does not use them.
struct Tickets {
    int across, down;  // tiles
    int first_pass, end_pass;
    Counter* drawn;
    Counter* passes_done;  // for each tile

    [[nodiscard]] __device__ int tile_of(Task task) const {
        return task.row * across + task.column;
    }

    [[nodiscard]] __device__ Task task_of(unsigned ticket) const {
        const unsigned row = ticket / across;
        return {first_pass + static_cast<int>(row / down), static_cast<int>(ticket % across),
                static_cast<int>(row % down)};
    }

    // Nine lanes each watch one tile: the task's own, and the eight around it. Once those have
    // finished the last pass, they have written all that the task reads, and read all that it
    // overwrites.
    // [wait]
    __device__ void wait_for_neighbours(Task task) const {
        const int lane = threadIdx.x;
        if (lane < 9) {
            const int column = min(max(task.column + lane % 3 - 1, 0), across - 1);
            const int row = min(max(task.row + lane / 3 - 1, 0), down - 1);
            const volatile unsigned* done = &passes_done[row * across + column].value;
            while (static_cast<int>(*done) < task.pass) {
            }
            __threadfence();
        }
    }
    // [/wait]

    // The whole block calls this, with the task that it has just done, or with a pass of -1.
    // A pass of end_pass or more in the result means that no work is left.
    __device__ Task next(Task finished) const {
        __shared__ Task task;
        __syncthreads();  // every warp has stored its rows
        if (threadIdx.y == 0) {
            unsigned ticket = 0;
            if (threadIdx.x == 0) {
                ticket = atomicAdd(&drawn->value, 1);
                if (finished.pass >= 0) {
                    __threadfence();  // whoever sees the count must also see the rows
                    atomicExch(&passes_done[tile_of(finished)].value, finished.pass + 1);
                }
            }
            const Task drawn_task = task_of(__shfl_sync(warpbook::all_lanes, ticket, 0));
            if (threadIdx.x == 0) {
                task = drawn_task;
            }
            if (drawn_task.pass > first_pass && drawn_task.pass < end_pass) {
                wait_for_neighbours(drawn_task);
            }
        }
        __syncthreads();
        return task;
    }
};

}  // namespace heat::flow
