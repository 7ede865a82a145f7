#pragma once

// How a block of `pipelined` multiplies its way along the depth of one tile of c.
//
// Sums past the edge of c are computed like the others, and never stored. If the depth leaves a
// partial step, that one is taken first, so that the main loop need not test for it. Before sm_80,
// the calls for asynchronous copies make ordinary ones.
//
// The compiler's order of instructions follows the source's. Swapping two statements of the main
// loop can cost 5%, so time a large product after any change.

#include <cuda_pipeline_primitives.h>

#include <cstddef>

#include "chapters/04_banks/four_floats.cuh"
#include "chapters/04_banks/matmul/plan.hpp"

namespace banks::matmul {

inline constexpr int lanes_across = 8;
inline constexpr int lanes_down = warp_size / lanes_across;

// A tiling's numbers, and those that follow from them, as constants that a kernel can use.
template <int tiling>
struct ShapeOf {
    static constexpr int width = tilings[tiling].tile.width;
    static constexpr int height = tilings[tiling].tile.height;
    static constexpr int depth = tilings[tiling].step_depth;
    static constexpr int stages = tilings[tiling].stages;
    static constexpr int resident = tilings[tiling].resident;
    static constexpr int own_columns = tilings[tiling].own.width;
    static constexpr int own_rows = tilings[tiling].own.height;

    static constexpr int area = width * height;
    static constexpr int threads = area / (own_columns * own_rows);
    static constexpr int warps_across = width / (lanes_across * own_columns);
};

template <class Shape>
struct alignas(16) Tiles {
    float a[Shape::depth][Shape::height + 4];  // padded, because it is written down its columns
    float b[Shape::depth][Shape::width];
};

// This thread's share of the copying. Tiles of a are turned on the way, so they move a float at a
// time: eight lanes take 32 bytes of a row. Tiles of b move `b_floats` at a time.
template <class Shape, int b_floats>
class Copier {
public:
    __device__ Copier(const Job& job, int2 origin, int first_k)
        : width_(job.size.width),
          in_b_(origin.x + b_column() < job.size.width),
          b_(job.b + ((first_k + b_k() - Shape::depth) * width_ + origin.x + b_column())) {
#pragma unroll
        for (int i = 0; i < a_rows; ++i) {
            const int row = min(origin.y + a_row(i), job.size.height - 1);
            a_[i] = job.a + (row * job.depth + first_k + a_k() - Shape::depth);
        }
    }

    // Rows past the edge of a repeat its last row. That will not do for the columns of b, because
    // many lanes would copy from one address, and they would take turns. So those columns are set
    // to zero once, and never copied.
    __device__ void clear_past_edge(Tiles<Shape>& tiles) const {
        if (!in_b_) {
#pragma unroll
            for (int k = 0; k < Shape::depth; k += b_rows) {
                clear<b_floats>(&tiles.b[k + b_k()][b_place()]);
            }
        }
    }

    // Starts copying the next tiles. Their first `missing` values of k lie before the matrices.
    __device__ void start(Tiles<Shape>& tiles, int missing = 0) {
#pragma unroll
        for (int i = 0; i < a_rows; ++i) {
            a_[i] += Shape::depth;
#pragma unroll
            for (int k = 0; k < Shape::depth; k += a_lanes) {
                copy<1>(&tiles.a[k + a_k()][a_row(i)], a_[i] + k,
                        missing > 0 && k + a_k() < missing);
            }
        }
        b_ += Shape::depth * width_;
        if (in_b_) {
#pragma unroll
            for (int k = 0; k < Shape::depth; k += b_rows) {
                copy<b_floats>(&tiles.b[k + b_k()][b_place()], b_ + k * width_,
                               missing > 0 && k + b_k() < missing);
            }
        }
    }

private:
    static constexpr int a_lanes = 8;
    static constexpr int a_rows = Shape::height * a_lanes / Shape::threads;
    static constexpr int b_lanes = Shape::width / b_floats;
    static constexpr int b_rows = Shape::threads / b_lanes;
    static_assert(a_rows > 0 && b_rows > 0 && Shape::depth % b_rows == 0);

    __device__ static int a_k() { return threadIdx.x % a_lanes; }
    __device__ static int a_row(int i) {
        return threadIdx.x / a_lanes + i * (Shape::threads / a_lanes);
    }
    __device__ static int b_k() { return threadIdx.x / b_lanes; }
    __device__ static int b_column() { return threadIdx.x % b_lanes * b_floats; }

    // Floats that move singly can go anywhere. Each 32 are dealt out in turn to the fours that the
    // lanes read. So neighbouring lanes get neighbouring columns, and their stores into c coalesce.
    __device__ static int b_place() {
        const int column = b_column();
        const int dealt = column / 32 * 32 + column % lanes_across * 4 + column / lanes_across % 4;
        return b_floats == 4 ? column : dealt;
    }

    template <int floats>
    __device__ static void clear(float* to) {
        if (floats == 4) {
            *reinterpret_cast<float4*>(to) = make_float4(0, 0, 0, 0);
        } else {
            *to = 0;
        }
    }

    template <int floats>
    __device__ static void copy(float* to, const float* from, bool missing) {
        if (missing) {
            clear<floats>(to);
        } else {
            __pipeline_memcpy_async(to, from, floats * sizeof(float));
        }
    }

    std::ptrdiff_t width_;
    bool in_b_;  // whether this thread's column of b exists

    // These point at what was copied last.
    const float* b_;
    const float* a_[a_rows];
};

// The place in the tile of this thread's first sum. As in `warp`, bit 0 of the lane picks its row
// and bit 1 its column.
template <class Shape>
__device__ int2 my_corner() {
    const int warp = threadIdx.x / warp_size;
    const int lane = threadIdx.x % warp_size;
    const int across = lane / 2 % lanes_across;
    const int down = lane % 2 + lane / (2 * lanes_across) * 2;
    return make_int2(warp % Shape::warps_across * lanes_across * Shape::own_columns + 4 * across,
                     warp / Shape::warps_across * lanes_down * Shape::own_rows + 4 * down);
}

// What a thread multiplies for one k.
template <class Shape>
struct Operands {
    float a[Shape::own_rows];
    float b[Shape::own_columns];

    __device__ void read(const Tiles<Shape>& tiles, int k, int2 corner) {
#pragma unroll
        for (int j = 0; j < Shape::own_columns; j += 4) {
            read_four(&b[j], &tiles.b[k][corner.x + j * lanes_across]);
        }
#pragma unroll
        for (int i = 0; i < Shape::own_rows; i += 4) {
            read_four(&a[i], &tiles.a[k][corner.y + i * lanes_down]);
        }
    }

    __device__ static void read_four(float* to, const float* from) {
        const float4 four = *reinterpret_cast<const float4*>(from);
        to[0] = four.x;
        to[1] = four.y;
        to[2] = four.z;
        to[3] = four.w;
    }
};

// A thread's sums, in squares of 4x4.
template <class Shape, bool aligned>
struct Sums {
    float values[Shape::own_rows][Shape::own_columns] = {};

    // To and fro, so that each multiply-add shares an operand with the one before it, which then
    // need not be read from the registers again.
    __device__ void add(const Operands<Shape>& operands) {
#pragma unroll
        for (int i = 0; i < Shape::own_rows; ++i) {
#pragma unroll
            for (int turn = 0; turn < Shape::own_columns; ++turn) {
                const int j = i % 2 == 0 ? turn : Shape::own_columns - 1 - turn;
                values[i][j] = fmaf(operands.a[i], operands.b[j], values[i][j]);
            }
        }
    }

    // Stores them in the tile of a matrix whose first element is at `origin`.
    __device__ void store(float* matrix, Extent size, int2 origin) const {
        const int2 corner = my_corner<Shape>();
#pragma unroll
        for (int i = 0; i < Shape::own_rows; ++i) {
            const int y = origin.y + corner.y + i / 4 * 4 * lanes_down + i % 4;
            if constexpr (aligned) {
                store_fours(values[i], matrix, size, origin.x + corner.x, y);
            } else {
                // The columns were dealt out: see Copier::b_place.
                const int x = origin.x + corner.x / 32 * 32 + corner.x % 32 / 4;
                store_singly(values[i], matrix, size, x, y);
            }
        }
    }

    // Registers have banks too: even and odd. A 16-byte store needs four registers in a row, which
    // would tie each sum to the bank of its operand, and the two would conflict in the main loop.
    // Adding zero gives the store registers of its own, and the compiler must keep it, since it
    // turns -0 into +0.
    __device__ static void store_fours(const float* row, float* matrix, Extent size, int x, int y) {
#pragma unroll
        for (int j = 0; j < Shape::own_columns; j += 4) {
            // [store]
            const float4 four =
                make_float4(row[j] + 0.0f, row[j + 1] + 0.0f, row[j + 2] + 0.0f, row[j + 3] + 0.0f);
            store_four<true>(matrix, size, x + j * lanes_across, y, four);
            // [/store]
        }
    }

    __device__ static void store_singly(const float* row, float* matrix, Extent size, int x,
                                        int y) {
#pragma unroll
        for (int j = 0; j < Shape::own_columns; ++j) {
            if (x + j * lanes_across < size.width && y < size.height) {
                matrix[y * size.width + x + j * lanes_across] = row[j];
            }
        }
    }
};

// Takes `steps` steps from `first_k` on, for the tile of c whose first element is at `origin`.
// With `aligned`, b and c move four floats at a time, so their width must be a multiple of 4.
template <class Shape, bool aligned>
__device__ Sums<Shape, aligned> tile_product(const Job& job, int2 origin, int first_k, int steps) {
    constexpr int stages = Shape::stages;
    __shared__ Tiles<Shape> tiles[stages];  // a ring
    const int2 corner = my_corner<Shape>();

    // Every step commits one batch of copies, even an empty one, so that waiting for all but the
    // newest `stages - 2` batches always means waiting for the next tiles.
    Copier<Shape, aligned ? 4 : 1> copier(job, origin, first_k);
#pragma unroll
    for (int stage = 0; stage < stages - 1; ++stage) {
        if (stage < steps) {
            copier.start(tiles[stage], stage == 0 ? -first_k : 0);
        }
        __pipeline_commit();
    }
    for (Tiles<Shape>& set : tiles) {
        copier.clear_past_edge(set);
    }
    __pipeline_wait_prior(stages - 2);
    __syncthreads();

    Sums<Shape, aligned> sums;
    Operands<Shape> operands[2];
    operands[0].read(tiles[0], 0, corner);
    int current = 0;
    int spare = stages - 1;  // the tiles that nobody reads any more
    const auto step = [&](bool more_to_copy, bool last) {
#pragma unroll
        for (int k = 0; k < Shape::depth; ++k) {
            // The last operands of these tiles are in registers, so the barrier both frees these
            // tiles and shows every thread the next.
            if (k == Shape::depth - 1) {
                __pipeline_wait_prior(stages - 2);
                __syncthreads();
                spare = current;
                if (!last) {
                    current = current == stages - 1 ? 0 : current + 1;
                }
            }
            if (k == 0) {
                if (more_to_copy) {
                    copier.start(tiles[spare]);
                }
                __pipeline_commit();
            }
            operands[(k + 1) % 2].read(tiles[current], (k + 1) % Shape::depth, corner);
            sums.add(operands[k % 2]);
        }
    };
    // The last steps have a loop of their own, so that the main one has no branch inside, and the
    // compiler can spread its copies among the multiply-adds.
    int steps_left = steps;
#pragma unroll 1
    for (; steps_left >= stages; --steps_left) {
        step(true, false);
    }
#pragma unroll 1
    for (; steps_left > 0; --steps_left) {
        step(false, steps_left == 1);
    }
    return sums;
}

}  // namespace banks::matmul
