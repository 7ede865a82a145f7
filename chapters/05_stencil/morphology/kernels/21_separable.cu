// The minimum over a square is the minimum along a row of the minima down each column: 2n
// comparisons instead of n². Both passes happen in registers, so the image is read once and written
// once. A warp takes a strip 512 pixels wide; its first and last lanes only feed their neighbours.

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

template <int side>
__global__ void __launch_bounds__(warps* warp_size) morph_separable(Pass pass) {
    constexpr int loaded_rows = own_rows + side - 1;
    const int x = blockIdx.x * strip_width + 16 * (static_cast<int>(threadIdx.x) - 1);
    const int top = (blockIdx.y * warps + threadIdx.y) * own_rows;

    uint4 rows[loaded_rows];
    if (is_inside(pass.in, x, top - side / 2, 16, loaded_rows)) {
#pragma unroll
        for (int i = 0; i < loaded_rows; ++i) {
            rows[i] = flip(pass, sixteen_inside(pass.in, x, top - side / 2 + i));
        }
    } else {
        const bool needed = x < pass.in.size.width + side / 2 && top < pass.in.size.height;
#pragma unroll
        for (int i = 0; i < loaded_rows; ++i) {
            rows[i] =
                needed ? flip(pass, sixteen_anywhere(pass.in, x, top - side / 2 + i)) : uint4{};
        }
    }
    __syncwarp();  // shuffles are slow while the lanes at an edge have not rejoined the others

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
                         .best_if_able = true});

}  // namespace
}  // namespace stencil::morphology
