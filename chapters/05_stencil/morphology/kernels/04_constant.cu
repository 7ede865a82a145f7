// The mask and its sides move to constant memory. All lanes of a warp are at the same place of
// the mask at the same moment, so one broadcast serves them. Only the mask really moves: a kernel's
// arguments already arrive in constant memory.

#include "chapters/05_stencil/morphology/kernels/constant_mask.cuh"

namespace stencil::morphology {
namespace {

__constant__ int mask_width, mask_height;

__global__ void morph_constant(const unsigned char* in, unsigned char* out, int width, int height,
                               int pitch, Border border, bool dilate) {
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
            if (constant_masks[dilate][j * mask_width + i] != 0) {
                const int pixel = pixel_at(in, width, height, pitch, border, left + i, top + j);
                best = better(best, pixel, dilate);
            }
        }
    }
    // [/loop]
    out[y * pitch + x] = best;
}

// Copies them, unless they are there already.
void load_sides(Extent mask) {
    static Extent loaded;
    if (loaded != mask) {
        CUDA_CHECK(cudaMemcpyToSymbol(mask_width, &mask.width, sizeof(int)));
        CUDA_CHECK(cudaMemcpyToSymbol(mask_height, &mask.height, sizeof(int)));
        loaded = mask;
    }
}

void run(Job& job) {
    const dim3 block(32, 8);
    for (const Step& step : job.steps) {
        const auto& [in, out, dilate, mask_size, mask] = step.pass;
        load_mask(step);
        load_sides(mask_size);
        morph_constant<<<grid_for(in.size, block), block>>>(
            in.pixels, out, in.size.width, in.size.height, in.pitch, in.border, dilate);
    }
}

const AddRung<Job> rung({.order = 4,
                         .name = "constant",
                         .idea = "the mask and parameters in __constant__ memory",
                         .run = run,
                         .refusal = mask_refusal});

}  // namespace
}  // namespace stencil::morphology
