#pragma once

#include "chapters/05_stencil/filter/kernels/words.cuh"

// How `packed` gets its pixels into registers. A warp loads a few rows of a strip that is 512
// pixels wide, sixteen to a lane. Its first and last lanes only feed their neighbours.

namespace stencil::filter {

inline constexpr int strip_width = 16 * (warp_size - 2);
inline constexpr int strip_warps = 4;  // in a block, one above the other

// The column of the thread's first pixel.
__device__ inline int strip_column() {
    return blockIdx.x * strip_width + 16 * (static_cast<int>(threadIdx.x) - 1);
}

__device__ inline bool stores_pixels() {
    return threadIdx.x > 0 && threadIdx.x < warp_size - 1;
}

// Fills in the 32 columns from `first`, which need the border rule. They belong to two lanes, which
// would take long over them, so the whole warp helps: each lane fetches one column.
template <int count>
__device__ void load_edge(uint4 (&rows)[count], const Source& in, const int* starts, int first) {
    __shared__ uint4 edges[strip_warps][count][2];
    auto& edge = edges[threadIdx.y];
    const int column = fold(first + threadIdx.x, in.size.width, in.border);
    Pixel pixels[count];
#pragma unroll
    for (int i = 0; i < count; ++i) {
        pixels[i] = column < 0 || starts[i] < 0 ? 0 : in.pixels[starts[i] + column];
    }
#pragma unroll
    for (int i = 0; i < count; ++i) {
        reinterpret_cast<Pixel*>(edge[i])[threadIdx.x] = pixels[i];
    }
    __syncwarp();
    const int x = strip_column();
    if (x == first || x == first + 16) {
#pragma unroll
        for (int i = 0; i < count; ++i) {
            rows[i] = edge[i][(x - first) / 16];
        }
    }
    __syncwarp();
}

// Loads the thread's sixteen columns of the rows from `top`. They are right up to 16 columns beyond
// the image. All the lanes of a warp must call this together.
template <int count>
__device__ void load_strip(uint4 (&rows)[count], const Source& in, int top) {
    const int left = blockIdx.x * strip_width - 16;
    const int x = strip_column();
    if (is_inside(in, left, top, 16 * warp_size, count)) {
#pragma unroll
        for (int i = 0; i < count; ++i) {
            rows[i] = sixteen_inside(in, x, top + i);
        }
        return;
    }

    // Each lane applies the border rule to one row. A negative start stands for a row of zeros.
    __shared__ int all_starts[strip_warps][warp_size];
    int* starts = all_starts[threadIdx.y];
    starts[threadIdx.x] = fold(top + threadIdx.x, in.size.height, in.border) * in.pitch;
    __syncwarp();

    const int whole = in.size.width / 16 * 16;  // the columns that whole loads can reach
#pragma unroll
    for (int i = 0; i < count; ++i) {
        const bool loads = x >= 0 && x < whole && starts[i] >= 0;
        rows[i] = loads ? *reinterpret_cast<const uint4*>(&in.pixels[starts[i] + x]) : uint4{};
    }
    if (left < 0) {
        load_edge(rows, in, starts, -32);
    }
    if (left + 16 * warp_size > whole) {
        load_edge(rows, in, starts, whole);
    }
}

}  // namespace stencil::filter
