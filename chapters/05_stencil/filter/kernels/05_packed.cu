// A small mask needs no tile. A thread takes sixteen pixels of a few rows through both passes in
// registers, and gets the columns beside them from its neighbours by shuffles (see strip.cuh).
//
// The weights of a Gaussian of up to 5x5 add up to at most 256, so its sums stay below 2^16: two
// fit in a register, and an ordinary addition works on both with no carry between them.

#include "chapters/05_stencil/filter/choice.hpp"
#include "chapters/05_stencil/filter/job.hpp"
#include "chapters/05_stencil/filter/kernels/strip.cuh"

namespace stencil::filter {
namespace {

constexpr int own_rows = 4;
constexpr int threads = strip_warps * warp_size;

// The weights of a row or a column, by their distance from its centre.
struct Line {
    unsigned centre = 0, near = 0, far = 0;
};

template <int side, class At>
__device__ unsigned weigh(Line line, At at) {
    // [weigh]
    unsigned sum = line.centre * at(0) + line.near * (at(-1) + at(1));
    if constexpr (side == 5) {
        sum += line.far * (at(-2) + at(2));
    }
    // [/weigh]
    return sum;
}

// One word of the rows around `centre`, summed down.
template <int side>
__device__ Four sum_down(Line down, const uint4* centre, int word) {
    return {weigh<side>(down, [&](int dy) { return widen(word_of(centre[dy], word)).even; }),
            weigh<side>(down, [&](int dy) { return widen(word_of(centre[dy], word)).odd; })};
}

// Sums along the row and rounds, which gives the four finished pixels of `here`.
template <int side>
__device__ unsigned sum_across(Line across, Four before, Four here, Four after) {
    // pairs[2 + n] holds pixels n and n + 2.
    const unsigned pairs[] = {__funnelshift_r(before.even, here.even, 16),
                              __funnelshift_r(before.odd, here.odd, 16),
                              here.even,
                              here.odd,
                              __funnelshift_r(here.even, after.even, 16),
                              __funnelshift_r(here.odd, after.odd, 16)};
    // The weights are scaled to add up to 256, so to divide is to take each half's high byte.
    constexpr unsigned halves = 0x00800080;
    const unsigned even = weigh<side>(across, [&](int dx) { return pairs[2 + dx]; }) + halves;
    const unsigned odd = weigh<side>(across, [&](int dx) { return pairs[3 + dx]; }) + halves;
    return __byte_perm(even, odd, 0x7351);
}

template <int side>
__global__ void __launch_bounds__(threads)
    gauss_packed(Source in, Pixel* out, Line down, Line across) {
    const int top = (blockIdx.y * strip_warps + threadIdx.y) * own_rows;
    uint4 rows[own_rows + side - 1];
    load_strip(rows, in, top - side / 2);

#pragma unroll
    for (int i = 0; i < own_rows; ++i) {
        const uint4* centre = &rows[i + side / 2];
        const Four a = sum_down<side>(down, centre, 0);
        const Four b = sum_down<side>(down, centre, 1);
        const Four c = sum_down<side>(down, centre, 2);
        const Four d = sum_down<side>(down, centre, 3);

        // A neighbour needs only our two nearest sums, which travel in one word.
        const unsigned left = __shfl_up_sync(all_lanes, __byte_perm(d.even, d.odd, 0x7632), 1);
        const unsigned right = __shfl_down_sync(all_lanes, __byte_perm(a.even, a.odd, 0x5410), 1);
        const uint4 result =
            make_uint4(sum_across<side>(across, {left << 16, left}, a, b),
                       sum_across<side>(across, a, b, c), sum_across<side>(across, b, c, d),
                       sum_across<side>(across, c, d, {right, right >> 16}));
        if (stores_pixels()) {
            store_sixteen(out, in, strip_column(), top + i, result);
        }
    }
}

// sums[n] becomes the sum of the thread's pixels n - 1 and n in a row. __dp4a multiplies four bytes
// by four others and adds up the products, so with weights of 0 and 1 it unpacks and adds at once.
__device__ void add_pairs(unsigned (&sums)[17], uint4 row) {
    const unsigned before = __shfl_up_sync(all_lanes, row.w, 1);
    const unsigned after = __shfl_down_sync(all_lanes, row.x, 1);
    const unsigned words[] = {before, row.x, row.y, row.z, row.w, after};
#pragma unroll
    for (int n = 0; n < 17; ++n) {
        const unsigned word = words[n / 4 + 1];
        sums[n] = n % 4 == 0 ? __dp4a(__funnelshift_r(words[n / 4], word, 24), 0x0101U, 0U)
                             : __dp4a(word, 0x0101U << (8 * (n % 4 - 1)), 0U);
    }
}

// Floats from 2^23 to 2^24 are the whole numbers, and their low bits count up from 0. That gives a
// way to and from them that is faster than converting.
constexpr float no_fractions = 0x1p23F;

// A word whose low byte is the root of `square`, rounded and saturated. Below 256, no whole
// number's root is within 0.0004 of a half, so the fast rsqrtf is close enough.
__device__ unsigned rounded_root(float square) {
    square = fminf(square, 255 * 255);
    return __float_as_uint(square * rsqrtf(square) + no_fractions);
}

// A pixel is a corner of four squares of 2x2. The differences between opposite squares are
// (gx + gy) / 2 and (gx - gy) / 2, and a square's sum serves all its four pixels.
__global__ void __launch_bounds__(threads) sobel_packed(Source in, Pixel* out) {
    const int top = (blockIdx.y * strip_warps + threadIdx.y) * own_rows;
    uint4 rows[own_rows + 2];
    load_strip(rows, in, top - 1);

    unsigned pairs[own_rows + 2][17];
    float squares[own_rows + 1][17];  // each too large by 2^23, which drops out of the differences
    const auto add_row = [&](int y) {
        add_pairs(pairs[y + 1], rows[y + 1]);
#pragma unroll
        for (int n = 0; n < 17; ++n) {
            squares[y][n] =
                __uint_as_float(pairs[y][n] + pairs[y + 1][n] + __float_as_uint(no_fractions));
        }
    };
    add_pairs(pairs[0], rows[0]);
    add_row(0);
#pragma unroll
    for (int i = 0; i < own_rows; ++i) {
        add_row(i + 1);
        const uint4 result = pack_sixteen([&](int n) {
            // [sobel]
            const float falling = squares[i + 1][n + 1] - squares[i][n];
            const float rising = squares[i][n + 1] - squares[i + 1][n];
            // The tiny number keeps rsqrtf from dividing by 0.
            return rounded_root(2 * (falling * falling + rising * rising) + 1e-9F);
            // [/sobel]
        });
        if (stores_pixels()) {
            store_sixteen(out, in, strip_column(), top + i, result);
        }
    }
}

Line line_of(const std::vector<double>& weights, double scale) {
    const auto at = [&](std::size_t distance) {
        const std::size_t i = weights.size() / 2 + distance;
        return i < weights.size() ? static_cast<unsigned>(weights[i] * scale) : 0;
    };
    return {at(0), at(1), at(2)};
}

void run(Job& job) {
    const Weights& weights = job.weights;
    const dim3 block(warp_size, strip_warps);
    const dim3 grid = grid_for(job.in.size, dim3(strip_width, strip_warps * own_rows));
    if (weights.op == Op::sobel) {
        sobel_packed<<<grid, block>>>(job.in, job.out);
        return;
    }
    const Line down = line_of(weights.down, 1);
    const Line across = line_of(weights.across, 256 / weights.divisor);
    if (weights.size.width <= 3 && weights.size.height <= 3) {
        gauss_packed<3><<<grid, block>>>(job.in, job.out, down, across);
    } else {
        gauss_packed<5><<<grid, block>>>(job.in, job.out, down, across);
    }
}

std::string refusal(const Job& job) {
    const Weights& weights = job.weights;
    const bool small = weights.size.width <= 5 && weights.size.height <= 5;
    return weights.op == Op::sobel || (weights.op == Op::gauss && small)
               ? ""
               : "it keeps its rows in registers, so it takes only sobel, and gauss up to 5x5";
}

const AddRung<Job> rung({.order = 5,
                         .name = "packed",
                         .idea = "both passes in registers, sixteen pixels to a load",
                         .run = run,
                         .refusal = refusal,
                         .best_for = [](const Job& job) { return is_fastest("packed", job); }});

}  // namespace
}  // namespace stencil::filter
