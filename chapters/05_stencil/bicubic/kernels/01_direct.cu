// One thread a pixel, reading straight from global memory. Neighbours read the same pixels, and
// that is safe: the input never changes, and each thread writes only its own entry.

#include "chapters/05_stencil/bicubic/kernels/patch.cuh"
#include "common/cuda/device.hpp"

namespace stencil::bicubic {
namespace {

// The value and the slopes at (x, y), by central differences.
__device__ Point read_point(const unsigned char* in, int width, int height, int pitch,
                            Border border, int x, int y) {
    const auto at = [&](int column, int row) {
        return pixel_at(in, width, height, pitch, border, column, row);
    };
    const int across = at(x + 1, y) - at(x - 1, y);
    const int down = at(x, y + 1) - at(x, y - 1);
    const int twist = at(x + 1, y + 1) - at(x - 1, y + 1) - at(x + 1, y - 1) + at(x - 1, y - 1);
    return {static_cast<float>(at(x, y)), 0.5f * across, 0.5f * down, 0.25f * twist};
}

template <int channels>
__global__ void table_direct(const unsigned char* in, float* table, int width, int height,
                             int pitch, Border border) {
    const int x = blockIdx.x * tile_width + threadIdx.x;
    const int y = blockIdx.y * tile_height + threadIdx.y;
    if (x >= width || y >= height) {
        return;
    }
    float* entry = table + (static_cast<size_t>(y) * width + x) * channels;
    const Point here = read_point(in, width, height, pitch, border, x, y);
    if constexpr (channels == gradient_channels) {
        store(entry, gradient_of(here));
    } else {
        const Point right = read_point(in, width, height, pitch, border, x + 1, y);
        const Point below = read_point(in, width, height, pitch, border, x, y + 1);
        const Point opposite = read_point(in, width, height, pitch, border, x + 1, y + 1);
        store(entry, patch_between(here, right, below, opposite));
    }
}

void run(TableJob& job) {
    const dim3 block(tile_width, tile_height);
    const auto kernel = job.channels == gradient_channels ? table_direct<gradient_channels>
                                                          : table_direct<patch_channels>;
    kernel<<<grid_for(job.in.size, block), block>>>(job.in.pixels, job.table, job.in.size.width,
                                                    job.in.size.height, job.in.pitch,
                                                    job.in.border);
}

// The later rungs' tiles do not pay for three floats a pixel, or for a block a multiprocessor.
bool needs_no_tiles(const TableJob& job) {
    return job.channels == gradient_channels ||
           job.in.size.area() <= 256UL * device().multiprocessors;
}

const AddRung<TableJob> rung({.order = 1,
                              .name = "direct",
                              .idea = "every thread reads its own neighbours from global memory",
                              .run = run,
                              .best_on_simulator = true,
                              .best_for = needs_no_tiles});

}  // namespace
}  // namespace stencil::bicubic
