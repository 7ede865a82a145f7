// The mask becomes a list of the offsets that are set. One loop replaces two, the test is gone,
// and the empty places of a cross or a disc cost nothing.

#include "chapters/05_stencil/morphology/kernels/constant_offsets.cuh"
#include "chapters/05_stencil/morphology/kernels/sampler.cuh"
#include "common/cuda/grid.hpp"
#include "common/ladder/rung.hpp"

namespace stencil::morphology {
namespace {

using namespace warpbook;

constexpr int own = 4;  // pixels a thread, one below another

__global__ void morph_offsets(Pass pass, Sampler image, int count) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = (blockIdx.y * blockDim.y + threadIdx.y) * own;
    if (x >= pass.in.size.width || y >= pass.in.size.height) {
        return;
    }
    const float sign = pass.dilate ? -1 : 1;
    int best[own] = {pass.worst(), pass.worst(), pass.worst(), pass.worst()};
    // [loop]
    for (int place = 0; place < count; ++place) {
        const float u = x + 0.5f + sign * constant_offsets[place].x;
        const float v = y + 0.5f + sign * constant_offsets[place].y;
#pragma unroll
        for (int i = 0; i < own; ++i) {
            best[i] = pass.better(best[i], image.at(u, v + i));
        }
    }
    // [/loop]
#pragma unroll
    for (int i = 0; i < own; ++i) {
        if (y + i < pass.in.size.height) {
            pass.out[(y + i) * pass.in.pitch + x] = best[i];
        }
    }
}

struct Offsets {
    explicit Offsets(const Job& job) : images(job), list(job) {}

    void run(const Job& job) const {
        const dim3 block(32, 8);
        const dim3 grid = grid_for(job.first().in.size, dim3(block.x, block.y * own));
        list.load();
        for (const Step& step : job.steps) {
            morph_offsets<<<grid, block>>>(step.pass, images.of(step), list.count());
        }
    }

    Samplers images;
    OffsetList list;
};

std::string refusal(const Job& job) {
    const std::string reason = sampler_refusal(job);
    return reason.empty() ? offsets_refusal(job) : reason;
}

const AddRung<Job> rung({.order = 14,
                         .name = "offsets",
                         .idea = "the mask as a list of offsets",
                         .prepare = with_setup<Offsets>,
                         .refusal = refusal});

}  // namespace
}  // namespace stencil::morphology
