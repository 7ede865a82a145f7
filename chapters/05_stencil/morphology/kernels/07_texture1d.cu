// No tile: the image is read through a 1D texture, and the cache finds the reuse. Such a texture
// knows nothing of rows, so the kernel still folds both coordinates and works out the index.

#include "chapters/05_stencil/morphology/kernels/constant_mask.cuh"
#include "common/cuda/device.hpp"
#include "common/cuda/handle.hpp"

namespace stencil::morphology {
namespace {

__global__ void morph_texture_1d(cudaTextureObject_t in, unsigned char* out, int width, int height,
                                 int pitch, Border border, int mask_width, int mask_height,
                                 bool dilate) {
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
                const int u = fold(left + i, width, border);
                const int v = fold(top + j, height, border);
                const int pixel = u < 0 || v < 0 ? 0 : tex1Dfetch<unsigned char>(in, v * pitch + u);
                best = better(best, pixel, dilate);
            }
        }
    }
    out[y * pitch + x] = best;
}

struct Texture1d {
    explicit Texture1d(const Job& job) {
        for (const Step& step : job.steps) {
            const Source& in = step.pass.in;
            cudaResourceDesc memory{};
            memory.resType = cudaResourceTypeLinear;
            memory.res.linear.devPtr = const_cast<Pixel*>(in.pixels);
            memory.res.linear.desc = cudaCreateChannelDesc<Pixel>();
            memory.res.linear.sizeInBytes = Extent{in.pitch, in.size.height}.area();
            const cudaTextureDesc reads{};
            CUDA_CHECK(cudaCreateTextureObject(images[step.pass.dilate].receive(), &memory, &reads,
                                               nullptr));
        }
    }

    void run(const Job& job) const {
        const dim3 block(32, 8);
        for (const Step& step : job.steps) {
            const auto& [in, out, dilate, mask_size, mask] = step.pass;
            load_mask(step);
            morph_texture_1d<<<grid_for(in.size, block), block>>>(
                images[dilate].get(), out, in.size.width, in.size.height, in.pitch, in.border,
                mask_size.width, mask_size.height, dilate);
        }
    }

    Texture images[2];  // what the erosion and the dilation read
};

std::string refusal(const Job& job) {
    const int limit = device_attribute(cudaDevAttrMaxTexture1DLinearWidth);
    if (job.first().in.pitch * job.first().in.size.height > limit) {
        return "a 1D texture holds at most " + std::to_string(limit) + " pixels, padding included";
    }
    return mask_refusal(job);
}

const AddRung<Job> rung({.order = 7,
                         .name = "texture1d",
                         .idea = "read through a 1D texture",
                         .prepare = with_setup<Texture1d>,
                         .refusal = refusal});

}  // namespace
}  // namespace stencil::morphology
