// Two rungs. A 2D texture takes a column and a row, which saves the index arithmetic. It can also
// apply the border rule itself, and then the kernel no longer knows that the image has edges.

#include "chapters/05_stencil/morphology/kernels/constant_mask.cuh"
#include "chapters/05_stencil/morphology/kernels/sampler.cuh"

namespace stencil::morphology {
namespace {

__global__ void morph_texture_2d(cudaTextureObject_t in, float2 scale, unsigned char* out,
                                 int width, int height, int pitch, Border border, int mask_width,
                                 int mask_height, bool dilate) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height) {
        return;
    }
    const int left = x - mask_width / 2;
    const int top = y - mask_height / 2;
    int best = dilate ? 0 : 255;
    for (int j = 0; j < mask_height; ++j) {
        for (int i = 0; i < mask_width; ++i) {
            if (constant_masks[dilate][j * mask_width + i] != 0) {
                // [read]
                const int u = fold(left + i, width, border);
                const int v = fold(top + j, height, border);
                const int pixel = u < 0 || v < 0 ? 0 : sample(in, scale, u + 0.5f, v + 0.5f);
                best = better(best, pixel, dilate);
                // [/read]
            }
        }
    }
    out[y * pitch + x] = best;
}

__global__ void morph_addressing(cudaTextureObject_t in, float2 scale, unsigned char* out,
                                 int width, int height, int pitch, int mask_width, int mask_height,
                                 bool dilate) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height) {
        return;
    }
    const float left = x + 1 - 0.5f * mask_width;  // the middle of the mask's first place
    const float top = y + 1 - 0.5f * mask_height;
    int best = dilate ? 0 : 255;
    for (int j = 0; j < mask_height; ++j) {
        for (int i = 0; i < mask_width; ++i) {
            if (constant_masks[dilate][j * mask_width + i] != 0) {
                // [addressing]
                const int pixel = sample(in, scale, left + i, top + j);
                best = better(best, pixel, dilate);
                // [/addressing]
            }
        }
    }
    out[y * pitch + x] = best;
}

template <bool hardware_border>
struct Texture2d {
    explicit Texture2d(const Job& job) : images(job) {}

    void run(const Job& job) const {
        const dim3 block(32, 8);
        const dim3 grid = grid_for(job.first().in.size, block);
        for (const Step& step : job.steps) {
            const auto& [in, out, dilate, mask_size, mask] = step.pass;
            load_mask(step);
            if (hardware_border) {
                morph_addressing<<<grid, block>>>(images.textures[dilate].get(), images.scale, out,
                                                  in.size.width, in.size.height, in.pitch,
                                                  mask_size.width, mask_size.height, dilate);
            } else {
                morph_texture_2d<<<grid, block>>>(
                    images.textures[dilate].get(), images.scale, out, in.size.width, in.size.height,
                    in.pitch, in.border, mask_size.width, mask_size.height, dilate);
            }
        }
    }

    Samplers images;
};

const AddRung<Job> folded({.order = 8,
                           .name = "texture2d",
                           .idea = "read through a 2D texture",
                           .prepare = with_setup<Texture2d<false>>,
                           .refusal = sampler_refusal_or<mask_refusal>});

const AddRung<Job> addressed({.order = 9,
                              .name = "addressing",
                              .idea = "the texture unit applies the border rule",
                              .prepare = with_setup<Texture2d<true>>,
                              .refusal = sampler_refusal_or<mask_refusal>});

}  // namespace
}  // namespace stencil::morphology
