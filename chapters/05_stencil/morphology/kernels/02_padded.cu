// One kernel copies the image into a larger one and fills in the border. The stencil then has no
// cases at all, at the price of reading and writing the image once more.

#include "chapters/05_stencil/morphology/job.hpp"

namespace stencil::morphology {
namespace {

__global__ void pad(const unsigned char* in, unsigned char* padded, int width, int height,
                    int pitch, Border border, int mask_width, int mask_height) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    const int padded_width = width + mask_width - 1;
    if (x < padded_width && y < height + mask_height - 1) {
        padded[y * padded_width + x] =
            pixel_at(in, width, height, pitch, border, x - mask_width / 2, y - mask_height / 2);
    }
}

__global__ void morph_padded(const unsigned char* padded, unsigned char* out, int width, int height,
                             int pitch, int padded_width, const unsigned char* mask, int mask_width,
                             int mask_height, bool dilate) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height) {
        return;
    }
    int best = dilate ? 0 : 255;
    for (int j = 0; j < mask_height; ++j) {
        for (int i = 0; i < mask_width; ++i) {
            if (mask[j * mask_width + i] != 0) {
                // [read]
                const int pixel = padded[(y + j) * padded_width + x + i];
                best = better(best, pixel, dilate);
                // [/read]
            }
        }
    }
    out[y * pitch + x] = best;
}

void run(Job& job) {
    const dim3 block(32, 8);
    auto [in, size, pitch, border] = job.first().in;
    const Extent mask = job.first().mask_size;
    const Extent padded = with_reach(size, mask);

    // The padded copy takes up `spare`, so the first of two steps leaves its result in the output.
    // The second may overwrite that, because it reads only its own padded copy.
    Pixel* out = job.steps.back().pass.out;
    for (const Step& step : job.steps) {
        pad<<<grid_for(padded, block), block>>>(in, job.spare, size.width, size.height, pitch,
                                                border, mask.width, mask.height);
        morph_padded<<<grid_for(size, block), block>>>(job.spare, out, size.width, size.height,
                                                       pitch, padded.width, step.pass.mask,
                                                       mask.width, mask.height, step.pass.dilate);
        in = out;
    }
}

const AddRung<Job> rung(
    {.order = 2, .name = "padded", .idea = "a copy with the border filled in", .run = run});

}  // namespace
}  // namespace stencil::morphology
