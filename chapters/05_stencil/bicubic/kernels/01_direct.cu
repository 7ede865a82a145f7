// One thread a pixel, reading straight from global memory. Neighbours read the same pixels, and
// that is safe: the input never changes, and each thread writes only its own entry.

#include "chapters/05_stencil/bicubic/kernels/patch.cuh"
#include "common/ladder/rung.hpp"

namespace stencil::bicubic {
namespace {

using namespace warpbook;

template <int channels>
__global__ void table_direct(TableJob job) {
    const int x = blockIdx.x * tile_width + threadIdx.x;
    const int y = blockIdx.y * tile_height + threadIdx.y;
    if (x >= job.in.size.width || y >= job.in.size.height) {
        return;
    }
    if constexpr (channels == gradient_channels) {
        store(job.entry(x, y), gradient_of(point_at(job.in, x, y)));
    } else {
        store(job.entry(x, y), patch_at(job.in, x, y));
    }
}

void run(TableJob& job) {
    const dim3 block(tile_width, tile_height);
    const dim3 grid = grid_for(job.in.size, block);
    if (job.channels == gradient_channels) {
        table_direct<gradient_channels><<<grid, block>>>(job);
    } else {
        table_direct<patch_channels><<<grid, block>>>(job);
    }
}

const AddRung<TableJob> rung({.order = 1,
                              .name = "direct",
                              .idea = "every thread reads its own neighbours from global memory",
                              .run = run,
                              .best_on_simulator = true});

}  // namespace
}  // namespace stencil::bicubic
