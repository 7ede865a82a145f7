// Any mask, four pixels to a word, and about two reads for each run of the mask. runs.hpp has the
// method, and bands.cuh says which pixels share a word. A block loads a tile, and then by turns
// reads it for the runs that it suits, and makes it into a longer table.

#include <algorithm>

#include "chapters/05_stencil/morphology/choice.hpp"
#include "chapters/05_stencil/morphology/kernels/bands.cuh"
#include "common/cuda/device.hpp"

namespace stencil::morphology {
namespace {

using namespace bands;

// Replaces each group of four places by longer(group). That reads only to the right, so a warp
// that has some rows to itself can sweep through them. What spills over from the start of the next
// row lands in places that no run reads.
template <class Longer>
__device__ void sweep(uint4* tile, const Table& table, int groups, Longer longer) {
    const int warp = threadIdx.x / warp_size;
    const int start = (table.first_row + table.rows * warp / warps) * groups;
    const int end = (table.first_row + table.rows * (warp + 1) / warps) * groups - table.last;
#pragma unroll 1
    for (int first = start; first < end; first += 2 * warp_size) {
        const int i = first + threadIdx.x % warp_size;
        const uint4 one = longer(tile + min(i, end - 1));
        const uint4 other = longer(tile + min(i + warp_size, end - 1));
        __syncwarp();
        if (i < end) tile[i] = one;
        if (i + warp_size < end) tile[i + warp_size] = other;
    }
}

__device__ void make_second_table(uint4* tile, const Table& table, int groups) {
    static_assert(second_length == 5);
    sweep(tile, table, groups, [](const uint4* group) {
        const auto [a, b, c, d] = group[0];
        const auto [e, f, g, h] = group[1];
        const Four middle = least(Four::from(d), Four::from(e));
        const Four left = least(Four::from(b), Four::from(c), middle);
        const Four right = least(middle, Four::from(f), Four::from(g));
        return make_uint4(least(Four::from(a), left).word(), least(left, Four::from(f)).word(),
                          least(Four::from(c), right).word(), least(right, Four::from(h)).word());
    });
}

__device__ void make_later_table(uint4* tile, const Table& table, int groups) {
    sweep(tile, table, groups, [&](const uint4* group) {
        const uint4 a = group[0];
        const uint4 b = group[table.middle];
        const uint4 c = group[table.last];
        const auto place = [&](unsigned uint4::* word) {
            return least(Four::from(a.*word), Four::from(b.*word), Four::from(c.*word)).word();
        };
        return make_uint4(place(&uint4::x), place(&uint4::y), place(&uint4::z), place(&uint4::w));
    });
}

// __grid_constant__ lets the kernel index the argument's arrays where they are, without a copy.
template <int own_rows>
__global__ void __launch_bounds__(threads, 4)
    morph_packed(Pass pass, const __grid_constant__ Slice slice) {
    extern __shared__ uint4 tile[];
    load_tile<own_rows * warps>(tile, pass, slice);
    __syncthreads();

    const int first_row = threadIdx.x / warp_size * own_rows;
    const unsigned* mine =
        reinterpret_cast<const unsigned*>(tile) + first_row * slice.pitch + threadIdx.x % warp_size;
    Four best[own_rows * own_columns];  // flat: nvcc 13.0 fails to initialise a 2D one
    int pair = 0;
    for (int t = 0; t < slice.table_count; ++t) {
        const Table table = slice.tables[t];
        if (t == 1) {
            make_second_table(tile, table, slice.pitch / 4);
            __syncthreads();
        } else if (t > 1) {
            make_later_table(tile, table, slice.pitch / 4);
            __syncthreads();
        }
#pragma unroll 1
        // [read]
        for (; pair < table.end_pair; ++pair) {
            const unsigned* one = mine + slice.pairs[pair].x;
            const unsigned* other = mine + slice.pairs[pair].y;
#pragma unroll
            for (int i = 0; i < own_rows * own_columns; ++i) {
                const int place = i / own_columns * slice.pitch + i % own_columns * warp_size;
                best[i] = least(best[i], Four::from(one[place]), Four::from(other[place]));
            }
        }
        // [/read]
        __syncthreads();
    }
    store_results<own_rows>(tile, best, pass, slice.is_first);
}

dim3 grid_of(const Job& job, int own_rows) {
    return grid_for(job.first().in.size, dim3(band_width, 4 * own_rows * warps));
}

// Tall bands have less halo for each result, but an image must have enough of them to give every
// multiprocessor a block.
bool is_small(const Job& job) {
    const dim3 grid = grid_of(job, 4);
    return static_cast<int>(grid.x * grid.y) < device().multiprocessors;
}

// In places. With two blocks on a multiprocessor, one can compute while the other loads. But the
// widest masks need 48 KB for a single row, and every card gives a block 64 KB.
int room_for_tile() {
    const int half = device_attribute(cudaDevAttrMaxSharedMemoryPerMultiprocessor) / 2;
    return (std::max(half, 64 * 1024) - 2 * room_for_arrays) / 4;
}

struct Packed {
    explicit Packed(const Job& job) : own_rows(is_small(job) ? 1 : 4) {
        for (const Step& step : job.steps) {
            slices.push_back(slices_of(step, {band_width, own_rows * warps}, room_for_tile()));
        }
    }

    void run(const Job& job) const {
        const auto kernel = own_rows == 1 ? morph_packed<1> : morph_packed<4>;
        for (std::size_t i = 0; i < job.steps.size(); ++i) {
            for (const Slice& slice : slices[i]) {
                const int tile_bytes = 4 * slice.pitch * slice.rows;
                allow_tile_bytes(kernel, tile_bytes);
                kernel<<<grid_of(job, own_rows), threads, tile_bytes>>>(job.steps[i].pass, slice);
            }
        }
    }

    int own_rows;
    std::vector<std::vector<Slice>> slices;  // for each step
};

const AddRung<Job> rung({.order = 20,
                         .name = "packed",
                         .idea = "minima of packed pixels, and the mask as runs along its rows",
                         .prepare = with_setup<Packed>,
                         .best_for = is_chosen<Choice::packed>});

}  // namespace
}  // namespace stencil::morphology
