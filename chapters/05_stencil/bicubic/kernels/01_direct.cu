// One thread a pixel, reading straight from global memory. Neighbours read the same pixels, and
// that is safe: the input never changes, and each thread writes only its own entry.

#include "chapters/05_stencil/bicubic/kernels/patch.cuh"

namespace stencil::bicubic {
namespace {

template <int channels>
__global__ void table_direct(const unsigned char* in, float* table, int width, int height,
                             int pitch, Border border) {
    const int x = blockIdx.x * tile_width + threadIdx.x;
    const int y = blockIdx.y * tile_height + threadIdx.y;
    if (x >= width || y >= height) {
        return;
    }
    constexpr int side = channels == gradient_channels ? 3 : 4;
    int columns[side], rows[side];
#pragma unroll
    for (int k = 0; k < side; ++k) {
        columns[k] = fold(x + k - 1, width, border);
        rows[k] = fold(y + k - 1, height, border);
    }
    int f[16];
#pragma unroll
    for (int j = 0; j < side; ++j) {
#pragma unroll
        for (int i = 0; i < side; ++i) {
            f[4 * j + i] = columns[i] < 0 || rows[j] < 0 ? 0 : in[rows[j] * pitch + columns[i]];
        }
    }
    store(table + (static_cast<size_t>(y) * width + x) * channels, values_from<channels>(f));
}

void run(TableJob& job) {
    const dim3 block(tile_width, tile_height);
    const auto kernel = job.channels == gradient_channels ? table_direct<gradient_channels>
                                                          : table_direct<patch_channels>;
    kernel<<<grid_for(job.in.size, block), block>>>(job.in.pixels, job.table, job.in.size.width,
                                                    job.in.size.height, job.in.pitch,
                                                    job.in.border);
}

const AddRung<TableJob> rung({.order = 1,
                              .name = "direct",
                              .idea = "every thread reads its own neighbours from global memory",
                              .run = run,
                              .best_on_simulator = true});

}  // namespace
}  // namespace stencil::bicubic
