// A block copies its tile and a halo to shared memory, so the border rule is applied once a pixel
// and not once a read. The weights stay in global memory, where L1 broadcasts them: in constant
// memory, the 225 of a 15x15 box make this kernel three times slower than `direct` on an H100.

#include "chapters/05_stencil/filter/kernels/sums.cuh"

namespace stencil::filter {
namespace {

using namespace warpbook;

constexpr int tile_side = 32;
constexpr int block_height = 8;
constexpr int widest_mask = 63;
constexpr int tile_pitch = tile_side + widest_mask - 1;

template <class Number>
__global__ void filter_shared(Pass<Number> pass, const Number* weights) {
    __shared__ Pixel tile[tile_pitch][tile_pitch];
    const int left = blockIdx.x * tile_side;
    const int top = blockIdx.y * tile_side;
    for (int j = threadIdx.y; j < tile_side + pass.mask.height - 1; j += block_height) {
        for (int i = threadIdx.x; i < tile_side + pass.mask.width - 1; i += tile_side) {
            tile[j][i] = pass.in.at(left + i - pass.mask.width / 2, top + j - pass.mask.height / 2);
        }
    }
    __syncthreads();

    const int x = threadIdx.x;
    for (int y = threadIdx.y; y < tile_side; y += block_height) {
        if (left + x < pass.in.size.width && top + y < pass.in.size.height) {
            pass.out[(top + y) * pass.in.pitch + left + x] =
                filtered(pass, weights, [&](int i, int j) { return tile[y + j][x + i]; });
        }
    }
}

template <class Number>
class Shared {
public:
    explicit Shared(const Job& job) : weights_(upload_as<Number>(job.weights.grid)) {}

    void run(const Job& job) const {
        const dim3 block(tile_side, block_height);
        const dim3 grid = grid_for(job.in.size, dim3(tile_side, tile_side));
        filter_shared<Number><<<grid, block>>>(Pass<Number>(job), weights_.data());
    }

private:
    DeviceBuffer<Number> weights_;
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
