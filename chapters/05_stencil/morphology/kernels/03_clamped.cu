// No copy and no corners: pixel_at folds each coordinate back into the image on its own. For the
// default border that is a clamp.

#include "chapters/05_stencil/morphology/job.hpp"

namespace stencil::morphology {
namespace {

__global__ void morph_clamped(const unsigned char* in, unsigned char* out, int width, int height,
                              int pitch, Border border, const unsigned char* mask, int mask_width,
                              int mask_height, bool dilate) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height) {
        return;
    }
    const int left = x - mask_width / 2;
    const int top = y - mask_height / 2;
    int best = dilate ? 0 : 255;
    // [loop]
    for (int j = 0; j < mask_height; ++j) {
        for (int i = 0; i < mask_width; ++i) {
            if (mask[j * mask_width + i] != 0) {
                // [read]
                const int pixel = pixel_at(in, width, height, pitch, border, left + i, top + j);
                best = better(best, pixel, dilate);
                // [/read]
            }
        }
    }
    // [/loop]
    out[y * pitch + x] = best;
}

void run(Job& job) {
    const dim3 block(32, 8);
    for (const Step& step : job.steps) {
        const auto& [in, out, dilate, mask_size, mask] = step.pass;
        morph_clamped<<<grid_for(in.size, block), block>>>(
            in.pixels, out, in.size.width, in.size.height, in.pitch, in.border, mask,
            mask_size.width, mask_size.height, dilate);
    }
}

const AddRung<Job> rung(
    {.order = 3, .name = "clamped", .idea = "fold each index back into the image", .run = run});

}  // namespace
}  // namespace stencil::morphology
