// The mask becomes a list of the offsets that are set. One loop replaces two, the test is gone,
// and the empty places of a cross or a disc cost nothing.

#include "chapters/05_stencil/morphology/choice.hpp"
#include "chapters/05_stencil/morphology/kernels/constant_offsets.cuh"
#include "chapters/05_stencil/morphology/kernels/sampler.cuh"

namespace stencil::morphology {
namespace {

constexpr int own = 4;  // pixels a thread, one below another

__global__ void morph_offsets(cudaTextureObject_t in, float2 scale, unsigned char* out, int width,
                              int height, int pitch, int count, bool dilate) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = (blockIdx.y * blockDim.y + threadIdx.y) * own;
    if (x >= width || y >= height) {
        return;
    }
    const float sign = dilate ? -1 : 1;
    const int worst = dilate ? 0 : 255;
    int best[own] = {worst, worst, worst, worst};
    // [loop]
    for (int place = 0; place < count; ++place) {
        const float u = x + 0.5f + sign * constant_offsets[place].x;
        const float v = y + 0.5f + sign * constant_offsets[place].y;
#pragma unroll
        for (int k = 0; k < own; ++k) {
            best[k] = better(best[k], sample(in, scale, u, v + k), dilate);
        }
    }
    // [/loop]
#pragma unroll
    for (int k = 0; k < own; ++k) {
        if (y + k < height) {
            out[(y + k) * pitch + x] = best[k];
        }
    }
}

struct Offsets {
    explicit Offsets(const Job& job) : images(job) {}

    void run(const Job& job) const {
        const dim3 block(32, 8);
        const dim3 grid = grid_for(job.first().in.size, dim3(block.x, block.y * own));
        const int count = load_offsets(job);
        for (const Step& step : job.steps) {
            const auto& [in, out, dilate, mask_size, mask] = step.pass;
            morph_offsets<<<grid, block>>>(images.textures[dilate].get(), images.scale, out,
                                           in.size.width, in.size.height, in.pitch, count, dilate);
        }
    }

    Samplers images;
};

const AddRung<Job> rung({.order = 14,
                         .name = "offsets",
                         .idea = "the mask as a list of offsets",
                         .prepare = with_setup<Offsets>,
                         .refusal = sampler_refusal_or<offsets_refusal>,
                         .best_for = is_chosen<Choice::offsets>});

}  // namespace
}  // namespace stencil::morphology
