#pragma once

#include <string>
#include <vector>

#include "chapters/05_stencil/morphology/job.hpp"
#include "common/cuda/check.hpp"

// The mask in constant memory. Each .cu file has 64 KB of its own, and so a copy of all this.

namespace stencil::morphology {
namespace {

constexpr int constant_side = 127;

// The erosion's mask and the dilation's, so that an opening need not swap them.
__constant__ unsigned char constant_masks[2][constant_side * constant_side];

// Copies the step's mask, unless it is there already.
inline void load_mask(const Step& step) {
    static std::vector<Pixel> loaded[2];
    if (loaded[step.pass.dilate] != step.mask) {
        CUDA_CHECK(cudaMemcpyToSymbol(constant_masks, step.mask.data(), step.mask.size(),
                                      step.pass.dilate ? sizeof constant_masks[0] : 0));
        loaded[step.pass.dilate] = step.mask;
    }
}

inline std::string mask_refusal(const Job& job) {
    const Extent mask = job.first().mask_size;
    const bool fits = mask.width <= constant_side && mask.height <= constant_side;
    return fits ? "" : "its constant memory has room for masks of up to 127x127";
}

}  // namespace
}  // namespace stencil::morphology
