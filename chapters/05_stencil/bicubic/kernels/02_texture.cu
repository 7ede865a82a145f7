// The same reads through a 2D texture. Its four address modes are our four borders, so the tests
// and remainders of fold() move into the hardware.

#include "chapters/05_stencil/bicubic/kernels/patch.cuh"
#include "chapters/05_stencil/texture.hpp"

namespace stencil::bicubic {
namespace {

// Wrap and mirror work only with normalised coordinates, in which the image spans 0 to 1. Aiming
// at the middle of a pixel leaves half a pixel for rounding, and the widest texture uses 1/64.
template <int channels>
__global__ void table_texture(cudaTextureObject_t in, float2 scale, float* table, int width,
                              int height) {
    const int x = blockIdx.x * tile_width + threadIdx.x;
    const int y = blockIdx.y * tile_height + threadIdx.y;
    if (x >= width || y >= height) {
        return;
    }
    constexpr int side = channels == gradient_channels ? 3 : 4;
    int f[16];
#pragma unroll
    for (int j = 0; j < side; ++j) {
#pragma unroll
        for (int i = 0; i < side; ++i) {
            f[4 * j + i] = tex2D<unsigned char>(in, (x + i - 1 + 0.5f) * scale.x,
                                                (y + j - 1 + 0.5f) * scale.y);
        }
    }
    store(table + (static_cast<size_t>(y) * width + x) * channels, values_from<channels>(f));
}

struct ThroughTexture {
    explicit ThroughTexture(const TableJob& job) : texture(texture_with_border(job.in, true)) {}

    void run(const TableJob& job) const {
        const auto [width, height] = job.in.size;
        const float2 scale = make_float2(1.0f / width, 1.0f / height);
        const dim3 block(tile_width, tile_height);
        const auto kernel = job.channels == gradient_channels ? table_texture<gradient_channels>
                                                              : table_texture<patch_channels>;
        kernel<<<grid_for(job.in.size, block), block>>>(texture.get(), scale, job.table, width,
                                                        height);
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
