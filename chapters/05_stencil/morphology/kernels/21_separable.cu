// The minimum over a square is the minimum along a row of the minima down each column: 2n
// comparisons instead of n². Both passes happen in registers, so the image is read once and written
// once. A warp takes a strip 512 pixels wide; its first and last lanes only feed their neighbours.

#include "chapters/05_stencil/morphology/choice.hpp"
#include "chapters/05_stencil/morphology/kernels/packed.cuh"

namespace stencil::morphology {
namespace {

constexpr int strip_width = 16 * (warp_size - 2);
constexpr int own_rows = 4;
constexpr int warps = 4;

// One word of the minimum of `side` rows.
template <int side>
__device__ unsigned least_down(const uint4* rows, unsigned uint4::* word) {
    Four best = Four::from(rows[0].*word);
#pragma unroll
    for (int i = 1; i < side; i += 2) {
        best = least(best, Four::from(rows[i].*word), Four::from(rows[i + 1].*word));
    }
    return best.word();
}

// The same along the row, for the four pixels of `here`.
template <int side>
__device__ unsigned least_across(unsigned before, unsigned here, unsigned after) {
    // The four pixels that start dx further on. Their odd ones are the even ones of dx + 1.
    const auto shifted = [&](int dx) {
        return dx < 0 ? __funnelshift_r(before, here, 8 * (4 + dx))
                      : __funnelshift_r(here, after, 8 * dx);
    };
    constexpr int reach = side / 2;
    unsigned shared_part = shifted(-reach);
#pragma unroll
    for (int dx = 1 - reach; dx < reach; ++dx) {
        shared_part = __vminu2(shared_part, shifted(dx));
    }
    return least({shared_part, shared_part}, {shifted(-reach - 1), shifted(reach)}).word();
}

// Puts a pixel in place `i` of sixteen. Registers have no index, so each word is asked in turn.
__device__ uint4 with_pixel(uint4 words, int i, unsigned pixel) {
    const auto put = [&](unsigned word, int number) {
        return __byte_perm(word, pixel,
                           i / 4 == number ? 0x3210 + ((4 - i % 4) << i % 4 * 4) : 0x3210);
    };
    return make_uint4(put(words.x, 0), put(words.y, 1), put(words.z, 2), put(words.w, 3));
}

// Only `reach` pixels beyond each side of the image matter, so only those are loaded as bytes. On a
// small image the time is that of the slowest thread: no load here waits for another.
template <int reach, int count>
__device__ void load_near_edge(uint4 (&rows)[count], const Pass& pass, int x, int top) {
    const Source& in = pass.in;
    const int first_outside = x < 0 ? -reach : in.size.width;
    int columns[reach];  // -1 for a zero
#pragma unroll
    for (int k = 0; k < reach; ++k) {
        columns[k] = fold(first_outside + k, in.size.width, in.border);
    }
    const bool at_side = first_outside < x + 16 && first_outside + reach > x;
    unsigned outside[count][reach] = {};
#pragma unroll
    for (int i = 0; i < count; ++i) {
        const int y = fold(top + i, in.size.height, in.border);
        rows[i] = y >= 0 && x >= 0 && x < in.size.width ? sixteen_inside(in, x, y) : uint4{};
#pragma unroll
        for (int k = 0; k < reach; ++k) {
            if (at_side && y >= 0 && columns[k] >= 0) {
                outside[i][k] = in.pixels[y * in.pitch + columns[k]];
            }
        }
    }
#pragma unroll
    for (int i = 0; i < count; ++i) {
#pragma unroll
        for (int k = 0; k < reach; ++k) {
            const int place = first_outside + k - x;
            rows[i] = with_pixel(rows[i], place < 0 ? 16 : place, outside[i][k]);
        }
        rows[i] = flip(pass, rows[i]);
    }
}

template <int side>
__global__ void __launch_bounds__(warps* warp_size) morph_separable(Pass pass) {
    constexpr int loaded_rows = own_rows + side - 1;
    const int left = blockIdx.x * strip_width - 16;
    const int x = left + 16 * threadIdx.x;
    const int top = (blockIdx.y * warps + threadIdx.y) * own_rows;
    if (top >= pass.in.size.height) {
        return;
    }

    uint4 rows[loaded_rows];
    if (is_inside(pass.in, left, top - side / 2, 16 * warp_size, loaded_rows)) {
#pragma unroll
        for (int i = 0; i < loaded_rows; ++i) {
            rows[i] = flip(pass, sixteen_inside(pass.in, x, top - side / 2 + i));
        }
    } else {
        load_near_edge<side / 2>(rows, pass, x, top - side / 2);
    }

#pragma unroll
    for (int i = 0; i < own_rows; ++i) {
        // [passes]
        const uint4 down = make_uint4(
            least_down<side>(rows + i, &uint4::x), least_down<side>(rows + i, &uint4::y),
            least_down<side>(rows + i, &uint4::z), least_down<side>(rows + i, &uint4::w));
        const unsigned before = __shfl_up_sync(all_lanes, down.w, 1);
        const unsigned after = __shfl_down_sync(all_lanes, down.x, 1);
        const uint4 result = make_uint4(
            least_across<side>(before, down.x, down.y), least_across<side>(down.x, down.y, down.z),
            least_across<side>(down.y, down.z, down.w), least_across<side>(down.z, down.w, after));
        if (threadIdx.x > 0 && threadIdx.x < warp_size - 1) {
            store_sixteen(pass.out, pass.in, x, top + i, flip(pass, result));
        }
        // [/passes]
    }
}

void run(Job& job) {
    const dim3 block(warp_size, warps);
    const dim3 grid = grid_for(job.first().in.size, dim3(strip_width, warps * own_rows));
    for (const Step& step : job.steps) {
        if (step.pass.mask_size.width == 3) {
            morph_separable<3><<<grid, block>>>(step.pass);
        } else if (step.pass.mask_size.width == 5) {
            morph_separable<5><<<grid, block>>>(step.pass);
        } else {
            morph_separable<7><<<grid, block>>>(step.pass);
        }
    }
}

std::string refusal(const Job& job) {
    const auto [width, height] = job.first().mask_size;
    const bool fits = job.is_rectangle && width == height && width >= 3 && width <= 7;
    return fits ? ""
                : "it keeps its rows in registers, so it takes only the squares 3x3, 5x5 and 7x7";
}

const AddRung<Job> rung({.order = 21,
                         .name = "separable",
                         .idea = "columns then rows, fused in registers",
                         .run = run,
                         .refusal = refusal,
                         .best_if_able = true,
                         .best_for = is_chosen<Choice::separable>});

}  // namespace
}  // namespace stencil::morphology
