// A box or a Gaussian is a column of weights times a row of them, so it can be summed down and then
// across: W + H products a pixel instead of W * H. The sums in between must not be rounded to
// bytes. They stay in shared memory, where they cost no traffic and need no second image. In both
// passes a thread makes sixteen sums from a window in registers (see slide.cuh).

#include "chapters/05_stencil/filter/choice.hpp"
#include "chapters/05_stencil/filter/kernels/slide.cuh"
#include "chapters/05_stencil/filter/kernels/tile.cuh"
#include "common/cuda/buffer.hpp"

namespace stencil::filter {
namespace {

constexpr int tile_height = own_sums;
constexpr int most_threads = 384;

// The first pass adds in the type First, and the second in Second.
template <class First, class Second>
struct Shared {
    First down[max_mask_side + 1];
    Second across[max_mask_side + 1];
    union {
        // Up to 15 columns come before the first that is needed, so that the loads are aligned.
        Pixel pixels[window_length][most_threads + 16];

        // The pitch is odd, so lanes that read one column of different rows use different banks.
        First columns[tile_height][most_threads + 1];
    };
};

template <class First, class Second>
__global__ void __launch_bounds__(most_threads)
    filter_separable(Source in, Pixel* out, Extent mask, int tile_width, const First* down,
                     const Second* across, FromReal<Second> finish) {
    extern __shared__ uint4 memory[];
    auto& shared = *reinterpret_cast<Shared<First, Second>*>(memory);
    start_copy(shared.down, down, mask.height);
    start_copy(shared.across, across, mask.width);

    const int left = blockIdx.x * tile_width;
    const int top = blockIdx.y * tile_height;
    const int width = min(tile_width, ceil_div(in.size.width - left, own_sums) * own_sums);
    const int reach = mask.width / 2;
    const int halo = halo_for(reach);
    const int thread = threadIdx.x;
    const bool has_column = thread < width + 2 * reach;

    First column[own_sums] = {};
    for (int j = 0; j < mask.height; j += most_taps) {
        const int taps = min(mask.height - j, most_taps);
        const Area area{left - halo, top + j - mask.height / 2, halo + width + reach,
                        tile_height + taps - 1};
        start_tile<warp_size>(shared.pixels, in, area, reach);
        finish_copies();
        if (has_column) {
            slide(column, &shared.down[j], taps, [&](int row) {
                return static_cast<int>(shared.pixels[row][halo - reach + thread]);
            });
        }
        __syncthreads();
    }
#pragma unroll
    for (int row = 0; row < tile_height; ++row) {
        shared.columns[row][thread] = column[row];
    }
    __syncthreads();

    const int row = thread % tile_height;
    const int x = thread / tile_height * own_sums;
    if (x < width) {
        Second sums[own_sums] = {};
        for (int i = 0; i < mask.width; i += most_taps) {
            slide(sums, &shared.across[i], mask.width - i,
                  [&](int n) { return shared.columns[row][x + i + n]; });
        }
        store_sixteen(out, in, left + x, top + row,
                      pack_sixteen([&](int n) { return finish(sums[n]); }));
    }
}

// With zeros after them, since they are copied in whole loads.
template <class Number>
DeviceBuffer<Number> upload_line(const std::vector<double>& weights) {
    std::vector<Number> line(weights.begin(), weights.end());
    line.resize(max_mask_side + 1);
    return DeviceBuffer<Number>(line);
}

template <class First, class Second>
class Separable {
public:
    explicit Separable(const Job& job)
        : down_(upload_line<First>(job.weights.down)),
          across_(upload_line<Second>(job.weights.across)) {
        // A tile of doubles is just over the 48 KB that a kernel gets without asking.
        CUDA_CHECK(cudaFuncSetAttribute(filter_separable<First, Second>,
                                        cudaFuncAttributeMaxDynamicSharedMemorySize, bytes));
    }

    // A thread sums one column in the first pass, so a tile is as wide as a block, less the halo.
    // The halo's columns are summed by two blocks, so a wide halo calls for a wide block.
    void run(const Job& job) const {
        const Extent mask = job.weights.size;
        const int threads = mask.width <= 65 ? 256 : most_threads;
        const int tile_width = (threads - (mask.width - 1)) / own_sums * own_sums;
        const dim3 grid = grid_for(job.in.size, dim3(tile_width, tile_height));
        filter_separable<<<grid, threads, bytes>>>(job.in, job.out, mask, tile_width, down_.data(),
                                                   across_.data(),
                                                   FromReal<Second>(job.weights.divisor));
    }

private:
    static constexpr int bytes = sizeof(Shared<First, Second>);

    DeviceBuffer<First> down_;
    DeviceBuffer<Second> across_;
};

// Floats are at least twice as fast as doubles, so each pass uses them if they are exact.
Run prepare(Job& job) {
    return job.weights.fit_a_float()           ? with_setup<Separable<float, float>>(job)
           : job.weights.columns_fit_a_float() ? with_setup<Separable<float, double>>(job)
                                               : with_setup<Separable<double, double>>(job);
}

std::string refusal(const Job& job) {
    return job.weights.across.empty()
               ? "it splits the mask into a row and a column, so it takes only gauss, and box on a "
                 "rectangle"
               : "";
}

const AddRung<Job> rung({.order = 4,
                         .name = "separable",
                         .idea = "columns then rows, through shared memory",
                         .prepare = prepare,
                         .refusal = refusal,
                         .best_for = [](const Job& job) { return is_fastest("separable", job); }});

}  // namespace
}  // namespace stencil::filter
