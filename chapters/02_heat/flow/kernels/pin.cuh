#pragma once

#include "chapters/02_heat/flow/job.hpp"

namespace heat::flow {

// Part 1 of a step as a kernel of its own, for the rungs whose lesson lies in part 2.
static __global__ void pin_sources(float* grid, const float* sources, int width, int height,
                                   int pitch) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < width && y < height) {
        const float source = sources[y * pitch + x];
        if (source != 0) {
            grid[y * pitch + x] = source;
        }
    }
}

}  // namespace heat::flow
