// Not bicubic at all: the texture unit blends the four nearest pixels in one fetch, with no table.
// It stands here to show what the table buys, and is the lowest rung so that it is never chosen.

#include "chapters/05_stencil/bicubic/job.hpp"
#include "chapters/05_stencil/pieces.hpp"
#include "chapters/05_stencil/texture.hpp"

namespace stencil::bicubic {
namespace {

// The hardware keeps 8 fractional bits of a coordinate. Across a step from 0 to 255 that can cost
// one level along each axis.
constexpr int tolerance = 2;

// A float has 24 bits, which leaves 16 for the whole part.
constexpr int longest_side = 65535;

// Wrapping in hardware needs normalised coordinates, whose rounding would show in the weights. A
// copy with one more column and row serves every border instead.
Extent extended(Extent size) {
    return {size.width + 1, size.height + 1};
}

__global__ void zoom_bilinear(ZoomJob job, cudaTextureObject_t image) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= job.out_size.width || y >= job.out_size.height) {
        return;
    }
    const Place column = job.columns[x];
    const Place row = job.rows[y];
    const float value =
        tex2D<float>(image, column.cell + 0.5f + column.fraction, row.cell + 0.5f + row.fraction);
    job.out[y * job.out_pitch + x] = to_pixel(255 * value);
}

struct Bilinear {
    explicit Bilinear(const ZoomJob& job) : copy(cut_out(job.in, 0, 0, extended(job.in.size))) {
        cudaTextureDesc reads{};
        reads.addressMode[0] = reads.addressMode[1] = cudaAddressModeClamp;
        reads.filterMode = cudaFilterModeLinear;
        reads.readMode = cudaReadModeNormalizedFloat;  // bytes can be blended only as 0..1
        texture = texture_over(copy.source(Border::clamp), reads);
    }

    void run(const ZoomJob& job) const {
        const dim3 block(32, 8);
        zoom_bilinear<<<grid_for(job.out_size, block), block>>>(job, texture.get());
    }

    DevicePicture copy;
    Texture texture;
};

std::string too_large(const ZoomJob& job) {
    if (job.in.size.width > longest_side || job.in.size.height > longest_side) {
        return "past " + std::to_string(longest_side) +
               " pixels a side, a float coordinate has too few bits left for the fraction";
    }
    return beyond_a_texture(extended(job.in.size));
}

std::string verify(ZoomJob& job) {
    return compare_with_bilinear(job, tolerance);
}

const AddRung<ZoomJob> rung({.order = 11,
                             .name = "bilinear",
                             .idea = "the texture unit's own filter: no table, but not bicubic",
                             .prepare = with_setup<Bilinear>,
                             .refusal = too_large,
                             .verify = verify});

}  // namespace
}  // namespace stencil::bicubic
