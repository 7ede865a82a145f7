// `shared` makes two loads for every product. Here a thread computes sixteen pixels of a column,
// and slides down each column of the mask with the pixels in registers (see slide.cuh). Weights
// that fit in a byte go four columns at a time. The tile holds the rows for only sixteen rows of
// the mask, and is loaded again for the next sixteen, so a mask can have any size.

#include <numeric>

#include "chapters/05_stencil/filter/choice.hpp"
#include "chapters/05_stencil/filter/kernels/divisor.cuh"
#include "chapters/05_stencil/filter/kernels/slide.cuh"
#include "chapters/05_stencil/filter/kernels/tile.cuh"
#include "common/cuda/buffer.hpp"

namespace stencil::filter {
namespace {

constexpr int tile_width = 64;
constexpr int tile_height = 2 * own_sums;
constexpr int threads = tile_width * tile_height / own_sums;

// The halos are rounded up to whole loads, and there is one more for read() to run into.
constexpr int tile_pitch = tile_width + 2 * halo_for(max_mask_side / 2) + 16;

// Number is int for weights that are packed four to a word, and otherwise float or double.
template <class Number>
constexpr bool is_packed = std::is_same_v<Number, int>;

// How many of the mask's columns one weight stands for.
template <class Number>
constexpr int step = is_packed<Number> ? 4 : 1;

// The weights are stored in pieces of `most_taps` rows, and in a piece column after column.
template <class Number>
__host__ __device__ int piece_length(Extent mask) {
    return ceil_div(mask.width, step<Number>) * most_taps;
}

// The pixel in column x of a row of the tile, or the four that start there. __dp4a multiplies
// signed bytes, so those have 128 taken off, which flips their top bits.
template <class Number>
__device__ Number read(const Pixel* row, unsigned x) {
    if constexpr (is_packed<Number>) {
        const unsigned* words = reinterpret_cast<const unsigned*>(row) + x / 4;
        return __funnelshift_r(words[0], words[1], 8 * x) ^ 0x80808080;
    } else {
        return static_cast<int>(row[x]);
    }
}

// How packed sums become pixels. They first get back the 128 that each pixel lost.
struct FromInt {
    int lost;
    Divisor divide;

    __device__ unsigned operator()(int sum) const { return min(divide(max(sum + lost, 0)), 255U); }
};

template <class Number, class Finish>
__global__ void __launch_bounds__(threads)
    filter_sliding(Source in, Pixel* out, Extent mask, const Number* weights, Finish finish) {
    __shared__ __align__(16) Pixel tile[tile_height + most_taps - 1][tile_pitch];
    extern __shared__ uint4 memory[];
    auto* piece = reinterpret_cast<Number*>(memory);

    const int left = blockIdx.x * tile_width;
    const int top = blockIdx.y * tile_height;
    const int reach = mask.width / 2;
    const int halo = halo_for(reach);
    const int width = halo + tile_width + reach + (is_packed<Number> ? 7 : 0);  // see read()
    const int own_top = threadIdx.y * own_sums;

    Number sums[own_sums] = {};
    for (int j = 0; j < mask.height; j += most_taps, weights += piece_length<Number>(mask)) {
        const int taps = min(mask.height - j, most_taps);
        const Area area{left - halo, top + j - mask.height / 2, width, tile_height + taps - 1};
        start_copy(piece, weights, piece_length<Number>(mask));
        start_tile<8>(tile, in, area, reach);
        finish_copies();
        // [columns]
        for (int i = 0; i * step<Number> < mask.width; ++i) {
            const int x = halo - reach + threadIdx.x + i * step<Number>;
            slide(sums, &piece[i * most_taps], taps,
                  [&](int row) { return read<Number>(tile[own_top + row], x); });
        }
        // [/columns]
        __syncthreads();
    }

    // A thread has a column of results. Through the tile it gets a row, which is a single store.
#pragma unroll
    for (int n = 0; n < own_sums; ++n) {
        tile[own_top + n][threadIdx.x] = finish(sums[n]);
    }
    __syncthreads();
    const int x = thread_in_block() % (tile_width / 16) * 16;
    const int y = thread_in_block() / (tile_width / 16);
    store_sixteen(out, in, left + x, top + y, *reinterpret_cast<const uint4*>(&tile[y][x]));
}

template <class Number>
std::vector<Number> in_pieces(const Weights& weights) {
    const auto [width, height] = weights.size;
    const int length = piece_length<Number>(weights.size);
    std::vector<Number> pieces(ceil_div(height, most_taps) * length);
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            const auto weight = static_cast<Number>(weights.grid[y * width + x]);
            const int i = y / most_taps * length + x / step<Number> * most_taps + y % most_taps;
            if constexpr (is_packed<Number>) {
                pieces[i] |= (weight & 0xff) << (x % 4 * 8);
            } else {
                pieces[i] = weight;
            }
        }
    }
    return pieces;
}

template <class Number>
auto finish_for(const Weights& weights) {
    if constexpr (is_packed<Number>) {
        const double total = std::accumulate(weights.grid.begin(), weights.grid.end(), 0.0);
        return FromInt{static_cast<int>(128 * total), Divisor(weights.divisor)};
    } else {
        return FromReal<Number>(weights.divisor);
    }
}

template <class Number>
struct Sliding {
    explicit Sliding(const Job& job)
        : weights(in_pieces<Number>(job.weights)), finish(finish_for<Number>(job.weights)) {}

    void run(const Job& job) const {
        const dim3 grid = grid_for(job.in.size, dim3(tile_width, tile_height));
        const dim3 block(tile_width, tile_height / own_sums);
        const int bytes = piece_length<Number>(job.weights.size) * sizeof(Number);
        filter_sliding<<<grid, block, bytes>>>(job.in, job.out, job.weights.size, weights.data(),
                                               finish);
    }

    DeviceBuffer<Number> weights;
    std::conditional_t<is_packed<Number>, FromInt, FromReal<Number>> finish;
};

Run prepare(Job& job) {
    return job.weights.fit_bytes()     ? with_setup<Sliding<int>>(job)
           : job.weights.fit_a_float() ? with_setup<Sliding<float>>(job)
                                       : with_setup<Sliding<double>>(job);
}

std::string refusal(const Job& job) {
    return job.weights.op == Op::sobel ? "it makes one sum for each pixel, and sobel needs two"
                                       : "";
}

const AddRung<Job> rung({.order = 3,
                         .name = "sliding",
                         .idea = "sixteen sums a thread, from a window in registers",
                         .prepare = prepare,
                         .refusal = refusal,
                         .best_for = [](const Job& job) { return is_fastest("sliding", job); }});

}  // namespace
}  // namespace stencil::filter
