// Several pixels a thread: walking the mask is paid for once, and their reads are in flight
// together. Four rungs share the kernel and differ in which pixels a thread takes. With threads
// a to d and two pixels each, along a row or down a column:
//
//     adjacent   a a b b c c d d
//     spaced     a b c d a b c d

#include "chapters/05_stencil/morphology/kernels/constant_mask.cuh"
#include "chapters/05_stencil/morphology/kernels/sampler.cuh"
#include "common/cuda/grid.hpp"
#include "common/ladder/rung.hpp"

namespace stencil::morphology {
namespace {

using namespace warpbook;

constexpr int block_width = 32;
constexpr int block_height = 8;

enum class Along { row, column };
enum class Gap { adjacent, spaced };

// All in pixels.
struct Arrangement {
    int2 tile;
    int2 next_thread;
    int2 next_pixel;
};

Arrangement arrange(Along along, Gap gap, int count) {
    const bool spaced = gap == Gap::spaced;
    if (along == Along::row) {
        return {{block_width * count, block_height},
                {spaced ? 1 : count, 1},
                {spaced ? block_width : 1, 0}};
    }
    return {{block_width, block_height * count},
            {1, spaced ? 1 : count},
            {0, spaced ? block_height : 1}};
}

// `best` stays in registers only if the compiler knows the count and unrolls the loops over it.
template <int count>
__global__ void morph_several(Pass pass, Sampler image, Arrangement layout) {
    const int x = blockIdx.x * layout.tile.x + threadIdx.x * layout.next_thread.x;
    const int y = blockIdx.y * layout.tile.y + threadIdx.y * layout.next_thread.y;
    if (x >= pass.in.size.width || y >= pass.in.size.height) {
        return;
    }
    const auto [width, height] = pass.mask_size;
    const float u = x + 1 - 0.5f * width;
    const float v = y + 1 - 0.5f * height;
    const float du = layout.next_pixel.x;
    const float dv = layout.next_pixel.y;
    int best[count];
#pragma unroll
    for (int i = 0; i < count; ++i) {
        best[i] = pass.worst();
    }
    for (int row = 0; row < height; ++row) {
#pragma unroll 1
        for (int column = 0; column < width; ++column) {
            // [read]
            if (constant_masks[pass.dilate][row * width + column] != 0) {
#pragma unroll
                for (int i = 0; i < count; ++i) {
                    best[i] = pass.better(best[i], image.at(u + column + i * du, v + row + i * dv));
                }
            }
            // [/read]
        }
    }
#pragma unroll
    for (int i = 0; i < count; ++i) {
        const int out_x = x + i * layout.next_pixel.x;
        const int out_y = y + i * layout.next_pixel.y;
        if (out_x < pass.in.size.width && out_y < pass.in.size.height) {
            pass.out[out_y * pass.in.pitch + out_x] = best[i];
        }
    }
}

using Kernel = void (*)(Pass, Sampler, Arrangement);

Kernel kernel_for(int count) {
    switch (count) {
        case 1:
            return morph_several<1>;
        case 2:
            return morph_several<2>;
        case 4:
            return morph_several<4>;
        case 6:
            return morph_several<6>;
        case 8:
            return morph_several<8>;
        case 16:
            return morph_several<16>;
        case 32:
            return morph_several<32>;
        default:
            return nullptr;
    }
}

template <Along along, Gap gap>
struct Several {
    explicit Several(const Job& job) : images(job) {}

    void run(const Job& job) const {
        const Kernel kernel = kernel_for(job.pixels_per_thread);
        const Arrangement layout = arrange(along, gap, job.pixels_per_thread);
        const dim3 block(block_width, block_height);
        const dim3 grid = grid_for(job.first().in.size, dim3(layout.tile.x, layout.tile.y));
        for (const Step& step : job.steps) {
            load_mask(step);
            kernel<<<grid, block>>>(step.pass, images.of(step), layout);
        }
    }

    Samplers images;
};

std::string refusal(const Job& job) {
    if (kernel_for(job.pixels_per_thread) == nullptr) {
        return "it is compiled for 1, 2, 4, 6, 8, 16 or 32 pixels a thread";
    }
    const std::string reason = sampler_refusal(job);
    return reason.empty() ? mask_refusal(job) : reason;
}

const AddRung<Job> row_adjacent({.order = 10,
                                 .name = "row-adjacent",
                                 .idea = "several pixels a thread, side by side",
                                 .prepare = with_setup<Several<Along::row, Gap::adjacent>>,
                                 .refusal = refusal});

const AddRung<Job> row_spaced({.order = 11,
                               .name = "row-spaced",
                               .idea = "several pixels a thread, a warp's width apart",
                               .prepare = with_setup<Several<Along::row, Gap::spaced>>,
                               .refusal = refusal});

const AddRung<Job> column_spaced({.order = 12,
                                  .name = "column-spaced",
                                  .idea = "several pixels a thread, a block's height apart",
                                  .prepare = with_setup<Several<Along::column, Gap::spaced>>,
                                  .refusal = refusal});

const AddRung<Job> column_adjacent({.order = 13,
                                    .name = "column-adjacent",
                                    .idea = "several pixels a thread, one below another",
                                    .prepare = with_setup<Several<Along::column, Gap::adjacent>>,
                                    .refusal = refusal});

}  // namespace
}  // namespace stencil::morphology
