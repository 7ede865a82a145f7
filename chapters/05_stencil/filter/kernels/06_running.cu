// A box's weights are all the same, so no sum need be made afresh. A block walks down a band of the
// image. Each thread keeps the sums of sixteen columns, and at each step adds the row that enters
// the mask and subtracts the one that leaves. Along the row, the block makes a prefix sum of the
// columns, and a box is the difference of two of its entries. The mask's size affects neither.

#include "chapters/05_stencil/filter/job.hpp"
#include "chapters/05_stencil/filter/kernels/divisor.cuh"
#include "chapters/05_stencil/filter/kernels/words.cuh"
#include "common/cuda/buffer.hpp"
#include "common/cuda/device.hpp"

namespace stencil::filter {
namespace {

constexpr int threads = 2 * warp_size;
constexpr int tallest_band = max_mask_side + 1;

// The columns that need the border rule, copied out so that the walk can load them like any others.
// A row has the halo left of the image, and then everything from column `whole` on.
struct Margins {
    Pixel* pixels;
    int halo;
    int whole;  // the image's width, rounded down to whole loads

    __host__ __device__ int pitch() const { return 2 * halo + 16; }
};

// The columns that a block writes. It also sums a halo on each side of them.
__host__ __device__ int strip_width(const Margins& margins) {
    return 16 * threads - 2 * margins.halo;
}

__global__ void fill_margins(Source in, Margins margins) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (y < in.size.height) {
        const int x = i - margins.halo;
        margins.pixels[y * margins.pitch() + i] = in.at(x < 0 ? x : margins.whole + x, y);
    }
}

// Sixteen columns, in the image or in its margins.
struct Columns {
    const Pixel* first;
    int pitch;

    // Row -1 is all zeros.
    __device__ uint4 load(int row) const {
        return row < 0 ? uint4{} : __ldg(reinterpret_cast<const uint4*>(&first[row * pitch]));
    }
};

__device__ Columns columns_at(int x, const Source& in, const Margins& margins) {
    if (x >= 0 && x < margins.whole) {
        return {&in.pixels[x], in.pitch};
    }
    const int i = margins.halo + (x < 0 ? x : min(x - margins.whole, margins.halo));
    return {&margins.pixels[i], margins.pitch()};
}

// A column's sum is at most 255 * 255, so two share a word.
__device__ void move_down(Four (&sums)[4], uint4 entering, uint4 leaving) {
#pragma unroll
    for (int i = 0; i < 4; ++i) {
        const Four more = widen(word_of(entering, i));
        const Four less = widen(word_of(leaving, i));
        sums[i].even += more.even - less.even;
        sums[i].odd += more.odd - less.odd;
    }
}

// The sums for the row above a band have to be made in full. Eight loads at a time wait together.
__device__ void add_rows(Four (&sums)[4], const Columns& columns, const int* rows, int count) {
    for (int first = 0; first < count; first += 8) {
        uint4 batch[8];
#pragma unroll
        for (int i = 0; i < 8; ++i) {
            batch[i] = columns.load(first + i < count ? rows[first + i] : -1);
        }
#pragma unroll
        for (const uint4& row : batch) {
            move_down(sums, row, {});
        }
    }
}

// The sum of `own` over the block's earlier threads.
__device__ unsigned sum_before(unsigned own) {
    __shared__ unsigned first_warp;
    const int lane = threadIdx.x % warp_size;
    unsigned sum = own;
#pragma unroll
    for (int distance = 1; distance < warp_size; distance *= 2) {
        const unsigned earlier = __shfl_up_sync(all_lanes, sum, distance);
        sum += lane >= distance ? earlier : 0;
    }
    if (threadIdx.x == warp_size - 1) {
        first_warp = sum;
    }
    __syncthreads();
    return sum - own + (threadIdx.x >= warp_size ? first_warp : 0);
}

// prefix[n][1 + t] is the sum of the strip's columns up to number 16 * t + n. The threads are side
// by side, so that a warp uses all the banks. Each sum is stored twice, with n running on to 31, so
// that any sixteen in a row have the same t and are read at fixed distances from one address.
using Prefix = unsigned[32][1 + threads];

__device__ void sum_along(Prefix& prefix, const Four (&sums)[4]) {
    unsigned own[16];
    unsigned total = 0;
#pragma unroll
    for (int n = 0; n < 16; ++n) {
        const unsigned pair = n % 2 == 0 ? sums[n / 4].even : sums[n / 4].odd;
        total += n % 4 < 2 ? pair & 0xffff : pair >> 16;
        own[n] = total;
    }
    const unsigned before = sum_before(total);  // past its barrier, nobody still reads the last row
#pragma unroll
    for (int n = 0; n < 16; ++n) {
        prefix[n][1 + threadIdx.x] = before + own[n];
        prefix[16 + n][threadIdx.x] = before + own[n];
    }
    __syncthreads();
}

// The sum of the strip's columns up to number first + n.
__device__ unsigned up_to(const Prefix& prefix, unsigned first, int n) {
    return prefix[first % 16 + n][1 + first / 16];
}

__global__ void __launch_bounds__(threads)
    box_running(Source in, Pixel* out, Margins margins, Extent mask, int band_height,
                Divisor divide) {
    __shared__ Prefix prefix;
    const int own = 16 * threadIdx.x;  // the thread's first column in the strip
    const int x = blockIdx.x * strip_width(margins) + own - margins.halo;
    const int top = blockIdx.y * band_height;
    const int height = min(band_height, in.size.height - top);
    const bool stores =
        own >= margins.halo && own < margins.halo + strip_width(margins) && x < in.size.width;
    const Columns columns = columns_at(x, in, margins);

    // At the band's row y, rows[y] leaves the mask and rows[y + mask.height] enters it.
    __shared__ int rows[tallest_band + max_mask_side + 1];
    for (int j = threadIdx.x; j <= height + mask.height; j += threads) {
        rows[j] = fold(top + j - mask.height / 2 - 1, in.size.height, in.border);
    }
    __syncthreads();

    // Rows are loaded a step early, so that they have arrived when they are needed.
    uint4 entering = columns.load(rows[mask.height]);
    uint4 leaving = columns.load(rows[0]);
    Four sums[4] = {};
    add_rows(sums, columns, rows, mask.height);

    for (int y = 0; y < height; ++y) {
        // [step]
        move_down(sums, entering, leaving);
        entering = columns.load(rows[y + 1 + mask.height]);
        leaving = columns.load(rows[y + 1]);
        sum_along(prefix, sums);
        if (stores) {
            const int last = own + mask.width / 2;
            const auto mean = [&](int n) {
                return divide(up_to(prefix, last, n) - up_to(prefix, last - mask.width, n));
            };
            store_sixteen(out, in, x, top + y, pack_sixteen(mean));
        }
        // [/step]
    }
}

// Each band starts by summing a whole mask's height, so it should be about as tall as the mask. In
// a taller one, more rows would drop out of the L2 cache between entering and leaving. A small
// image gets shorter bands, so that each multiprocessor has several blocks.
int band_height_for(const Job& job, int strips) {
    const int bands = ceil_div(6 * device().multiprocessors, strips);
    return min(max(job.weights.size.height + 1, 8), ceil_div(job.in.size.height, bands));
}

class Running {
public:
    explicit Running(const Job& job)
        : margins_{nullptr, halo_for(job.weights.size.width / 2 + 1), job.in.size.width / 16 * 16},
          memory_(Extent{margins_.pitch(), job.in.size.height}.area()) {
        margins_.pixels = memory_.data();
    }

    void run(const Job& job) const {
        const dim3 block(16, 16);
        fill_margins<<<grid_for({margins_.pitch(), job.in.size.height}, block), block>>>(job.in,
                                                                                         margins_);

        const int strips = ceil_div(job.in.size.width, strip_width(margins_));
        const int band_height = band_height_for(job, strips);
        const dim3 grid(strips, ceil_div(job.in.size.height, band_height));
        box_running<<<grid, threads>>>(job.in, job.out, margins_, job.weights.size, band_height,
                                       Divisor(job.weights.size.area()));
    }

private:
    Margins margins_;
    DeviceBuffer<Pixel> memory_;
};

std::string refusal(const Job& job) {
    return job.weights.is_plain_box()
               ? ""
               : "a running sum needs equal weights, so it takes only box on a rectangle";
}

const AddRung<Job> rung({.order = 6,
                         .name = "running",
                         .idea = "running sums: add what enters, subtract what leaves",
                         .prepare = with_setup<Running>,
                         .refusal = refusal});

}  // namespace
}  // namespace stencil::filter
