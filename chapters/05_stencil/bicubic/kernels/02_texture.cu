// The same reads through a 2D texture. Its four address modes are our four borders, so the tests
// and remainders of Source::at move into the hardware.

#include "chapters/05_stencil/bicubic/kernels/patch.cuh"
#include "chapters/05_stencil/texture.hpp"
#include "common/ladder/rung.hpp"

namespace stencil::bicubic {
namespace {

using namespace warpbook;

// Wrap and mirror work only with normalised coordinates, in which the image spans 0 to 1. Aiming
// at the middle of a pixel leaves half a pixel for rounding, and the widest texture uses 1/64.
struct TextureImage {
    cudaTextureObject_t texture;
    float2 pixel_size;

    __device__ Pixel at(int x, int y) const {
        return tex2D<Pixel>(texture, (x + 0.5f) * pixel_size.x, (y + 0.5f) * pixel_size.y);
    }
};

template <int channels>
__global__ void table_texture(TableJob job, TextureImage image) {
    const int x = blockIdx.x * tile_width + threadIdx.x;
    const int y = blockIdx.y * tile_height + threadIdx.y;
    if (x >= job.in.size.width || y >= job.in.size.height) {
        return;
    }
    if constexpr (channels == gradient_channels) {
        store(job.entry(x, y), gradient_of(point_at(image, x, y)));
    } else {
        store(job.entry(x, y), patch_at(image, x, y));
    }
}

struct ThroughTexture {
    explicit ThroughTexture(const TableJob& job) {
        // In the order of Border. The border colour is left at zero.
        constexpr cudaTextureAddressMode modes[] = {cudaAddressModeClamp, cudaAddressModeBorder,
                                                    cudaAddressModeWrap, cudaAddressModeMirror};
        cudaTextureDesc reads{};
        reads.addressMode[0] = reads.addressMode[1] = modes[static_cast<int>(job.in.border)];
        reads.normalizedCoords = 1;
        texture = texture_over(job.in, reads);
    }

    void run(const TableJob& job) const {
        const Extent size = job.in.size;
        const TextureImage image{texture, make_float2(1.0f / size.width, 1.0f / size.height)};
        const dim3 block(tile_width, tile_height);
        const dim3 grid = grid_for(size, block);
        if (job.channels == gradient_channels) {
            table_texture<gradient_channels><<<grid, block>>>(job, image);
        } else {
            table_texture<patch_channels><<<grid, block>>>(job, image);
        }
    }

    Texture texture;
};

std::string too_large(const TableJob& job) {
    return beyond_a_texture(job.in.size);
}

const AddRung<TableJob> rung({.order = 2,
                              .name = "texture",
                              .idea = "a 2D texture applies the border rule",
                              .prepare = with_setup<ThroughTexture>,
                              .refusal = too_large});

}  // namespace
}  // namespace stencil::bicubic
