// Two rungs. A 2D texture takes a column and a row, which saves the index arithmetic. It can also
// apply the border rule itself, and then the kernel no longer knows that the image has edges.

#include "chapters/05_stencil/morphology/kernels/constant_mask.cuh"
#include "chapters/05_stencil/morphology/kernels/sampler.cuh"
#include "common/cuda/grid.hpp"
#include "common/ladder/rung.hpp"

namespace stencil::morphology {
namespace {

using namespace warpbook;

__global__ void morph_texture_2d(Pass pass, Sampler image) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= pass.in.size.width || y >= pass.in.size.height) {
        return;
    }
    const auto [width, height] = pass.mask_size;
    int best = pass.worst();
    for (int row = 0; row < height; ++row) {
        for (int column = 0; column < width; ++column) {
            // [read]
            if (constant_masks[pass.dilate][row * width + column] != 0) {
                const int i = fold(x + column - width / 2, pass.in.size.width, pass.in.border);
                const int j = fold(y + row - height / 2, pass.in.size.height, pass.in.border);
                best = pass.better(best, i < 0 || j < 0 ? 0 : image.at(i + 0.5f, j + 0.5f));
            }
            // [/read]
        }
    }
    pass.out[y * pass.in.pitch + x] = best;
}

__global__ void morph_addressing(Pass pass, Sampler image) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= pass.in.size.width || y >= pass.in.size.height) {
        return;
    }
    const auto [width, height] = pass.mask_size;
    const float u = x + 1 - 0.5f * width;  // the middle of the mask's first place
    const float v = y + 1 - 0.5f * height;
    int best = pass.worst();
    for (int row = 0; row < height; ++row) {
        for (int column = 0; column < width; ++column) {
            // [addressing]
            if (constant_masks[pass.dilate][row * width + column] != 0) {
                best = pass.better(best, image.at(u + column, v + row));
            }
            // [/addressing]
        }
    }
    pass.out[y * pass.in.pitch + x] = best;
}

template <bool hardware_border>
struct Texture2d {
    explicit Texture2d(const Job& job) : images(job) {}

    void run(const Job& job) const {
        const dim3 block(32, 8);
        const dim3 grid = grid_for(job.first().in.size, block);
        for (const Step& step : job.steps) {
            load_mask(step);
            if (hardware_border) {
                morph_addressing<<<grid, block>>>(step.pass, images.of(step));
            } else {
                morph_texture_2d<<<grid, block>>>(step.pass, images.of(step));
            }
        }
    }

    Samplers images;
};

std::string refusal(const Job& job) {
    const std::string reason = sampler_refusal(job);
    return reason.empty() ? mask_refusal(job) : reason;
}

const AddRung<Job> folded({.order = 8,
                           .name = "texture2d",
                           .idea = "read through a 2D texture",
                           .prepare = with_setup<Texture2d<false>>,
                           .refusal = refusal});

const AddRung<Job> addressed({.order = 9,
                              .name = "addressing",
                              .idea = "the texture unit applies the border rule",
                              .prepare = with_setup<Texture2d<true>>,
                              .refusal = refusal});

}  // namespace
}  // namespace stencil::morphology
