// No tile: the image is read through a 1D texture, and the cache finds the reuse. Such a texture
// knows nothing of rows, so the kernel still folds both coordinates and works out the index.

#include "chapters/05_stencil/morphology/kernels/constant_mask.cuh"
#include "common/cuda/device.hpp"
#include "common/cuda/grid.hpp"
#include "common/cuda/handle.hpp"
#include "common/ladder/rung.hpp"

namespace stencil::morphology {
namespace {

using namespace warpbook;

__global__ void morph_texture_1d(Pass pass, cudaTextureObject_t image) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= pass.in.size.width || y >= pass.in.size.height) {
        return;
    }
    const auto [width, height] = pass.mask_size;
    int best = pass.worst();
    for (int row = 0; row < height; ++row) {
        for (int column = 0; column < width; ++column) {
            if (constant_masks[pass.dilate][row * width + column] != 0) {
                const int i = fold(x + column - width / 2, pass.in.size.width, pass.in.border);
                const int j = fold(y + row - height / 2, pass.in.size.height, pass.in.border);
                const int pixel =
                    i < 0 || j < 0 ? 0 : tex1Dfetch<Pixel>(image, j * pass.in.pitch + i);
                best = pass.better(best, pixel);
            }
        }
    }
    pass.out[y * pass.in.pitch + x] = best;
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
        const dim3 grid = grid_for(job.first().in.size, block);
        for (const Step& step : job.steps) {
            load_mask(step);
            morph_texture_1d<<<grid, block>>>(step.pass, images[step.pass.dilate].get());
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
