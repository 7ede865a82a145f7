#pragma once

#include <string>
#include <vector>

#include "chapters/05_stencil/morphology/job.hpp"
#include "common/cuda/check.hpp"

// The mask as a list in constant memory. Each .cu file has a copy of all this.

namespace stencil::morphology {
namespace {

constexpr std::size_t most_offsets = 4096;

// Floats, as texture coordinates are. An erosion adds them and a dilation subtracts them.
__constant__ float2 constant_offsets[most_offsets];

// Copies the job's list, unless it is there already. Returns its length.
inline int load_offsets(const Job& job) {
    static Step loaded;
    const Step& step = job.steps.front();
    if (loaded.mask != step.mask || loaded.pass.mask_size != step.pass.mask_size ||
        loaded.pass.dilate != step.pass.dilate) {
        const int sign = step.pass.dilate ? -1 : 1;  // a dilation's step has them turned round
        std::vector<float2> list;
        list.reserve(step.offsets.size());
        for (const int2 offset : step.offsets) {
            list.push_back(make_float2(sign * offset.x, sign * offset.y));
        }
        CUDA_CHECK(cudaMemcpyToSymbol(constant_offsets, list.data(), list.size() * sizeof(float2)));
        loaded = step;
    }
    return static_cast<int>(step.offsets.size());
}

inline std::string offsets_refusal(const Job& job) {
    const bool fits = job.steps.front().offsets.size() <= most_offsets;
    return fits ? "" : "its constant memory has room for masks with up to 4096 places set";
}

}  // namespace
}  // namespace stencil::morphology
