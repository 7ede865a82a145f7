// A block copies its tile and a halo to shared memory, so the border rule is applied once a pixel
// and not once a read. The weights stay in global memory, where L1 broadcasts them: in constant
// memory, the 225 of a 15x15 box make this kernel three times slower than `direct` on an H100.

#include "chapters/05_stencil/filter/kernels/sums.cuh"

namespace stencil::filter {
namespace {

constexpr int tile_side = 32;
constexpr int block_height = 8;
constexpr int widest_mask = 63;
constexpr int tile_pitch = tile_side + widest_mask - 1;

template <class Number>
__global__ void filter_shared(const unsigned char* in, unsigned char* out, int width, int height,
                              int pitch, Border border, const Number* weights, int mask_width,
                              int mask_height, Number divisor, bool sobel) {
    __shared__ unsigned char tile[tile_pitch][tile_pitch];
    const int left = blockIdx.x * tile_side;
    const int top = blockIdx.y * tile_side;
    for (int j = threadIdx.y; j < tile_side + mask_height - 1; j += block_height) {
        for (int i = threadIdx.x; i < tile_side + mask_width - 1; i += tile_side) {
            tile[j][i] = pixel_at(in, width, height, pitch, border, left + i - mask_width / 2,
                                  top + j - mask_height / 2);
        }
    }
    __syncthreads();

    const int x = threadIdx.x;
    for (int y = threadIdx.y; y < tile_side; y += block_height) {
        if (left + x >= width || top + y >= height) {
            continue;
        }
        if (sobel) {
            out[(top + y) * pitch + left + x] = sobel_length(&tile[y][x], tile_pitch);
            continue;
        }
        Number sum = 0;
        for (int j = 0; j < mask_height; ++j) {
            for (int i = 0; i < mask_width; ++i) {
                sum += weights[j * mask_width + i] * tile[y + j][x + i];
            }
        }
        out[(top + y) * pitch + left + x] = to_pixel(sum, divisor);
    }
}

template <class Number>
struct Shared {
    explicit Shared(const Job& job) : weights(upload_as<Number>(job.weights.grid)) {}

    void run(const Job& job) const {
        const auto& [in, out, mask] = job;
        const dim3 block(tile_side, block_height);
        filter_shared<Number><<<grid_for(in.size, dim3(tile_side, tile_side)), block>>>(
            in.pixels, out, in.size.width, in.size.height, in.pitch, in.border, weights.data(),
            mask.size.width, mask.size.height, mask.divisor, mask.op == Op::sobel);
    }

    DeviceBuffer<Number> weights;
};

std::string refusal(const Job& job) {
    const auto [width, height] = job.weights.size;
    const bool fits = width <= widest_mask && height <= widest_mask;
    return fits ? "" : "its tile has room for masks of up to 63x63";
}

const AddRung<Job> rung({.order = 2,
                         .name = "shared",
                         .idea = "a tile with a halo in shared memory",
                         .prepare = with_int_or_double<Shared>,
                         .refusal = refusal});

}  // namespace
}  // namespace stencil::filter
