// Each output pixel reads the 16 coefficients of the patch that it falls in. The two rungs here
// share their kernels, and differ only in where those 16 floats lie.

#include "chapters/05_stencil/bicubic/kernels/patch.cuh"
#include "common/cuda/buffer.hpp"

namespace stencil::bicubic {
namespace {

// Sixteen planes, each shaped like the image. Adjacent lanes read adjacent floats, or the same
// one, but it takes sixteen loads from sixteen distant places.
struct PerCoefficient {
    float* table;
    std::size_t pixels;

    __device__ void write(std::size_t pixel, const Patch& patch) const {
#pragma unroll
        for (int k = 0; k < patch_channels; ++k) {
            table[k * pixels + pixel] = patch.at[k];
        }
    }

    __device__ Patch read(std::size_t pixel) const {
        Patch patch;
#pragma unroll
        for (int k = 0; k < patch_channels; ++k) {
            patch.at[k] = table[k * pixels + pixel];
        }
        return patch;
    }
};

// A patch is 64 adjacent bytes. Four wide loads fetch it, but lanes on different patches are then
// 64 bytes apart in each load.
struct PerPixel {
    float* table;
    std::size_t pixels;

    __device__ void write(std::size_t pixel, const Patch& patch) const {
        store(&table[pixel * patch_channels], patch);
    }

    __device__ Patch read(std::size_t pixel) const {
        const auto* rows = reinterpret_cast<const float4*>(&table[pixel * patch_channels]);
        const float4 a = rows[0];
        const float4 b = rows[1];
        const float4 c = rows[2];
        const float4 d = rows[3];
        return {{a.x, a.y, a.z, a.w, b.x, b.y, b.z, b.w, c.x, c.y, c.z, c.w, d.x, d.y, d.z, d.w}};
    }
};

template <class Layout>
__global__ void build_table(Layout layout, Source in, int top) {
    const int x = blockIdx.x * tile_width + threadIdx.x;
    const int y = top + blockIdx.y * tile_height + threadIdx.y;
    if (x < in.size.width && y < in.size.height) {
        int f[16];
#pragma unroll
        for (int k = 0; k < 16; ++k) {
            f[k] = in.at(x + k % 4 - 1, y + k / 4 - 1);
        }
        layout.write(y * in.size.width + x, values_from<patch_channels>(f));
    }
}

template <class Layout>
__global__ void zoom_from_table(ZoomJob job, Layout layout) {
    const int x = blockIdx.x * tile_width + threadIdx.x;
    const int y = blockIdx.y * tile_height + threadIdx.y;
    if (x >= job.out_size.width || y >= job.out_size.height) {
        return;
    }
    const Place column = job.columns[x];
    const Place row = job.rows[y];
    const Patch patch = layout.read(row.cell * job.in.size.width + column.cell);
    job.out[y * job.out_pitch + x] = to_pixel(evaluate(patch.at, column.fraction, row.fraction));
}

// The table is built once, outside the timing. That is why these rungs cut a tall image into bands
// themselves: the launcher would build it again for each.
template <class Layout>
struct FromTable {
    explicit FromTable(const ZoomJob& job)
        : table(job.in.size.area() * patch_channels), layout{table.data(), job.in.size.area()} {
        const dim3 block(tile_width, tile_height);
        for_each_band(job.in.size.height, [&](int top, int rows) {
            const dim3 grid = grid_for({job.in.size.width, rows}, block);
            build_table<Layout><<<grid, block>>>(layout, job.in, top);
        });
    }

    void run(const ZoomJob& job) const {
        const dim3 block(tile_width, tile_height);
        solve_bands(job, [&](const ZoomJob& band) {
            zoom_from_table<Layout><<<grid_for(band.out_size, block), block>>>(band, layout);
        });
    }

    DeviceBuffer<float> table;
    Layout layout;
};

const AddRung<ZoomJob> planes({.order = 12,
                               .name = "per-coefficient",
                               .idea = "the table as sixteen planes, one for each coefficient",
                               .prepare = with_setup<FromTable<PerCoefficient>>,
                               .any_height = true});

const AddRung<ZoomJob> patches({.order = 13,
                                .name = "per-pixel",
                                .idea = "a pixel's sixteen coefficients side by side",
                                .prepare = with_setup<FromTable<PerPixel>>,
                                .any_height = true});

}  // namespace
}  // namespace stencil::bicubic
