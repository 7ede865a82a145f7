#pragma once

#include "chapters/05_stencil/morphology/job.hpp"
#include "chapters/05_stencil/texture.hpp"

// The image as a 2D texture whose address mode is the border rule.

namespace stencil::morphology {

// The middle of pixel (0, 0) is (0.5, 0.5). Aiming there leaves half a pixel for rounding.
__device__ inline int sample(cudaTextureObject_t image, float2 scale, float u, float v) {
    return tex2D<unsigned char>(image, u * scale.x, v * scale.y);
}

inline bool is_normalised(Border border) {
    return border == Border::wrap || border == Border::mirror;
}

// Owns a texture over the input of each step.
struct Samplers {
    explicit Samplers(const Job& job) {
        const Source& in = job.first().in;
        if (is_normalised(in.border)) {
            scale = make_float2(1.0f / in.size.width, 1.0f / in.size.height);
        }
        for (const Step& step : job.steps) {
            textures[step.pass.dilate] =
                texture_with_border(step.pass.in, is_normalised(in.border));
        }
    }

    Texture textures[2];               // what the erosion and the dilation read
    float2 scale = make_float2(1, 1);  // from pixels to their coordinates
};

// A rung's refusal: the texture's, or else that of the place where it keeps the mask.
template <std::string (*mask_refusal)(const Job&)>
std::string sampler_refusal_or(const Job& job) {
    const Source& in = job.first().in;
    // Up to here, rounding a normalised float moves it by under a hundredth of a pixel.
    if (is_normalised(in.border) && (in.size.width > 16384 || in.size.height > 16384)) {
        return "wrap and mirror need normalised coordinates, which it trusts up to 16384 a side";
    }
    const std::string reason = beyond_a_texture(in.size);
    return reason.empty() ? mask_refusal(job) : reason;
}

}  // namespace stencil::morphology
