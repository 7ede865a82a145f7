// A box or a Gaussian is a column of weights times a row of them, so it can be summed down and then
// across: W + H products a pixel instead of W * H. The sums in between must not be rounded to
// bytes. They stay in shared memory, where they cost no traffic and need no second image.

#include "chapters/05_stencil/filter/kernels/sums.cuh"

namespace stencil::filter {
namespace {

constexpr int tile_width = 256;
constexpr int tile_height = 8;

// `down` has tile_height - 1 zeros before and after it, so that one pixel, read once, can be added
// to the sums of all the tile's rows with no test of whether their masks reach it.
template <class Number>
__global__ void filter_separable(Source in, Pixel* out, Extent mask, Number divisor,
                                 const Number* across, const Number* down) {
    __shared__ Number columns[tile_height][tile_width + max_mask_side - 1];
    const int left = blockIdx.x * tile_width;
    const int top = blockIdx.y * tile_height;
    const int width = min(tile_width, in.size.width - left);

    for (int i = threadIdx.x; i < width + mask.width - 1; i += blockDim.x) {
        // Folded here, once, the column is inside the image for every read below.
        const int x = fold(left + i - mask.width / 2, in.size.width, in.border);
        Number sums[tile_height] = {};
        for (int j = 0; j < tile_height + mask.height - 1; ++j) {
            const int y = fold(top + j - mask.height / 2, in.size.height, in.border);
            const Number pixel = x < 0 || y < 0 ? 0 : in.pixels[y * in.pitch + x];
#pragma unroll
            for (int row = 0; row < tile_height; ++row) {
                sums[row] += down[tile_height - 1 + j - row] * pixel;
            }
        }
#pragma unroll
        for (int row = 0; row < tile_height; ++row) {
            columns[row][i] = sums[row];
        }
    }
    __syncthreads();

    for (int x = threadIdx.x; x < width; x += blockDim.x) {
        Number sums[tile_height] = {};
        for (int i = 0; i < mask.width; ++i) {
#pragma unroll
            for (int row = 0; row < tile_height; ++row) {
                sums[row] += across[i] * columns[row][x + i];
            }
        }
#pragma unroll
        for (int row = 0; row < tile_height; ++row) {
            if (top + row < in.size.height) {
                out[(top + row) * in.pitch + left + x] = to_pixel(sums[row], divisor);
            }
        }
    }
}

std::vector<double> between_zeros(std::vector<double> weights) {
    weights.insert(weights.begin(), tile_height - 1, 0);
    weights.insert(weights.end(), tile_height - 1, 0);
    return weights;
}

template <class Number>
class Separable {
public:
    explicit Separable(const Job& job)
        : across_(upload_as<Number>(job.weights.across)),
          down_(upload_as<Number>(between_zeros(job.weights.down))) {}

    void run(const Job& job) const {
        const dim3 grid = grid_for(job.in.size, dim3(tile_width, tile_height));
        filter_separable<Number><<<grid, 128>>>(job.in, job.out, job.weights.size,
                                                job.weights.divisor, across_.data(), down_.data());
    }

private:
    DeviceBuffer<Number> across_;
    DeviceBuffer<Number> down_;
};

std::string refusal(const Job& job) {
    return job.weights.across.empty()
               ? "it splits the mask into a row and a column, so it takes only gauss, and box on a "
                 "rectangle"
               : "";
}

const AddRung<Job> rung({.order = 3,
                         .name = "separable",
                         .idea = "columns then rows, through shared memory",
                         .prepare = with_int_or_double<Separable>,
                         .refusal = refusal});

}  // namespace
}  // namespace stencil::filter
