// Three refinements, so that nearly every instruction is a multiply-add and none has to wait.
//  - Both tiles are stored with k as the row, so a thread reads its operands 16 bytes at a time.
//  - A warp's lanes form a 4x8 grid over one compact patch, so that those reads are broadcasts.
//  - There are two sets of tiles. The next is fetched while this one is multiplied, and one barrier
//    a step is enough.

#include "chapters/04_banks/four_floats.cuh"
#include "chapters/04_banks/matmul/job.hpp"

namespace banks::matmul {
namespace {

constexpr int own_rows = 8;  // a thread's sums, in squares of 4x4
constexpr int own_columns = 8;
constexpr int lanes_down = 4;
constexpr int lanes_across = warp_size / lanes_down;
constexpr int warps_down = 4;
constexpr int warps_across = 2;
constexpr int tile_depth = 16;
constexpr int blocks_per_multiprocessor = 2;

constexpr int threads = warps_down * warps_across * warp_size;
constexpr int tile_height = warps_down * lanes_down * own_rows;
constexpr int tile_width = warps_across * lanes_across * own_columns;

struct Tiles {
    float4 a[tile_depth][tile_height / 4 + 1];  // padded, because it is written down its columns
    float4 b[tile_depth][tile_width / 4];
};

// This thread's share of the next tiles, on its way from global to shared memory.
template <bool aligned>
struct InFlight {
    static constexpr int a_count = tile_height * tile_depth / 4 / threads;
    static constexpr int b_count = tile_width * tile_depth / 4 / threads;
    float4 a[a_count];
    float4 b[b_count];

    // Pairs of lanes read 32 bytes of a row of a; in the tile they land 16 banks apart.
    __device__ static int2 place_in_a(int i) {
        const int index = i * threads + threadIdx.x;
        return make_int2(index % 2 * 4 + index / (2 * tile_height) * 8, index / 2 % tile_height);
    }

    __device__ static int2 place_in_b(int i) {
        const int index = i * threads + threadIdx.x;
        return make_int2(index % (tile_width / 4) * 4, index / (tile_width / 4));
    }

    __device__ void fetch(const Job& job, int left, int top, int first) {
#pragma unroll
        for (int i = 0; i < a_count; ++i) {
            const int2 place = place_in_a(i);
            a[i] = load_four<aligned>(job.a, {job.depth, job.size.height}, first + place.x,
                                      top + place.y);
        }
#pragma unroll
        for (int i = 0; i < b_count; ++i) {
            const int2 place = place_in_b(i);
            b[i] = load_four<aligned>(job.b, {job.size.width, job.depth}, left + place.x,
                                      first + place.y);
        }
    }

    __device__ void put(Tiles& tiles) const {
#pragma unroll
        for (int i = 0; i < a_count; ++i) {
            const int2 place = place_in_a(i);
            reinterpret_cast<float*>(tiles.a[place.x + 0])[place.y] = a[i].x;
            reinterpret_cast<float*>(tiles.a[place.x + 1])[place.y] = a[i].y;
            reinterpret_cast<float*>(tiles.a[place.x + 2])[place.y] = a[i].z;
            reinterpret_cast<float*>(tiles.a[place.x + 3])[place.y] = a[i].w;
        }
#pragma unroll
        for (int i = 0; i < b_count; ++i) {
            const int2 place = place_in_b(i);
            tiles.b[place.y][place.x / 4] = b[i];
        }
    }
};

using Sums = float4[own_rows][own_columns / 4];

__device__ void add_product(float4& sums, float a, float4 b) {
    sums = make_float4(fmaf(a, b.x, sums.x), fmaf(a, b.y, sums.y), fmaf(a, b.z, sums.z),
                       fmaf(a, b.w, sums.w));
}

// `square` is the place in the tile of this thread's first 4x4 square, counted in squares.
__device__ void multiply(Sums& sums, const Tiles& tiles, int2 square) {
#pragma unroll
    for (int k = 0; k < tile_depth; ++k) {
        float4 b[own_columns / 4];
#pragma unroll
        for (int j = 0; j < own_columns / 4; ++j) {
            b[j] = tiles.b[k][square.x + j * lanes_across];
        }
#pragma unroll
        for (int i = 0; i < own_rows / 4; ++i) {
            const float4 a = tiles.a[k][square.y + i * lanes_down];
#pragma unroll
            for (int j = 0; j < own_columns / 4; ++j) {
                add_product(sums[4 * i + 0][j], a.x, b[j]);
                add_product(sums[4 * i + 1][j], a.y, b[j]);
                add_product(sums[4 * i + 2][j], a.z, b[j]);
                add_product(sums[4 * i + 3][j], a.w, b[j]);
            }
        }
    }
}

// A 16-byte load takes half the wavefronts if each lane shares its address with lane n^1, or each
// with lane n^2. So bit 0 of the lane picks its row, and bit 1 its column.
__device__ int2 my_square() {
    const int warp = threadIdx.x / warp_size;
    const int lane = threadIdx.x % warp_size;
    const int across = lane / 2 % lanes_across;
    const int down = lane % 2 + lane / (2 * lanes_across) * 2;
    return make_int2(warp % warps_across * lanes_across * (own_columns / 4) + across,
                     warp / warps_across * lanes_down * (own_rows / 4) + down);
}

template <bool aligned>
__global__ void __launch_bounds__(threads, blocks_per_multiprocessor) matmul_warp(Job job) {
    __shared__ Tiles tiles[2];
    const int left = blockIdx.x * tile_width;
    const int top = blockIdx.y * tile_height;
    const int2 square = my_square();

    // [loop]
    Sums sums = {};
    InFlight<aligned> next;
    next.fetch(job, left, top, 0);
    for (int first = 0, set = 0; first < job.depth; first += tile_depth, set ^= 1) {
        next.put(tiles[set]);
        __syncthreads();
        next.fetch(job, left, top, first + tile_depth);
        multiply(sums, tiles[set], square);
    }
    // [/loop]

#pragma unroll
    for (int i = 0; i < own_rows; ++i) {
#pragma unroll
        for (int j = 0; j < own_columns / 4; ++j) {
            store_four<aligned>(job.c, job.size, left + 4 * (square.x + j * lanes_across),
                                top + 4 * (square.y + i / 4 * lanes_down) + i % 4, sums[i][j]);
        }
    }
}

void run(Job& job) {
    const dim3 grid = grid_for(job.size, dim3(tile_width, tile_height));
    if (job.size.width % 4 == 0 && job.depth % 4 == 0) {
        matmul_warp<true><<<grid, threads>>>(job);
    } else {
        matmul_warp<false><<<grid, threads>>>(job);
    }
}

const AddRung<Job> rung({.order = 4,
                         .name = "warp",
                         .idea = "warp tiles, 16-byte reads and double buffering",
                         .run = run});

}  // namespace
}  // namespace banks::matmul
