// The mask and the parameters move to constant memory. All lanes of a warp are at the same place of
// the mask at the same moment, so one broadcast serves them. Only the mask really moves: a kernel's
// arguments already arrive in constant memory.

#include "chapters/05_stencil/morphology/kernels/constant_mask.cuh"
#include "common/cuda/grid.hpp"
#include "common/ladder/rung.hpp"

namespace stencil::morphology {
namespace {

using namespace warpbook;

__constant__ Pass passes[2];  // the erosion and the dilation

// Whose passes those are. A job that runs again need not copy them again.
const void* owner = nullptr;

__global__ void morph_constant(bool dilate) {
    const Pass& pass = passes[dilate];
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= pass.in.size.width || y >= pass.in.size.height) {
        return;
    }
    const auto [width, height] = pass.mask_size;
    // [loop]
    int best = pass.worst();
    for (int row = 0; row < height; ++row) {
        for (int column = 0; column < width; ++column) {
            if (constant_masks[dilate][row * width + column] != 0) {
                best = pass.better(best, pass.in.at(x + column - width / 2, y + row - height / 2));
            }
        }
    }
    // [/loop]
    pass.out[y * pass.in.pitch + x] = best;
}

struct Constant {
    // An owner that is gone may have had this same address.
    explicit Constant(const Job& /*job*/) { owner = nullptr; }

    void run(const Job& job) const {
        const dim3 block(32, 8);
        for (const Step& step : job.steps) {
            const Pass& pass = step.pass;
            load_mask(step);
            if (owner != this) {
                CUDA_CHECK(
                    cudaMemcpyToSymbol(passes, &pass, sizeof pass, pass.dilate ? sizeof pass : 0));
            }
            morph_constant<<<grid_for(pass.in.size, block), block>>>(pass.dilate);
        }
        owner = this;
    }
};

const AddRung<Job> rung({.order = 4,
                         .name = "constant",
                         .idea = "the mask and parameters in __constant__ memory",
                         .prepare = with_setup<Constant>,
                         .refusal = mask_refusal});

}  // namespace
}  // namespace stencil::morphology
