#pragma once

// How `multistep` cuts the plate into pieces, and notes where each piece has sources.

#include "chapters/02_heat/flow/kernels/strip.cuh"

namespace heat::flow {

// A word holds the marks (see strip.cuh) of six rows.
inline constexpr int marks_per_word = 6;

// One piece goes to each block.
struct Pieces {
    static constexpr int depth = 12;  // steps a pass; a multiple of 4, so that whole lanes go stale
    static constexpr int columns = 4 * warp_size - 2 * depth;  // that a piece writes

    int rows = 0;  // that it writes
    unsigned* marks = nullptr;

    // Most pieces are plain: they hold no source and lie clear of the sides. The others take
    // longer. If they start first, the card deals them out evenly, and the plain ones fill it up.
    uint2* order = nullptr;      // each piece's column and row among the pieces
    unsigned* counts = nullptr;  // of the others, from the front, and of plain ones, from the back

    // For each lane of a piece. There are some to spare, so that a kernel may read ahead.
    [[nodiscard]] __host__ __device__ int words() const {
        return (rows + 2 * depth) / marks_per_word + 3;
    }
};

// This lane's share of its block's piece: four columns of the rows from `top` down.
struct Piece {
    int left, top;
    Columns columns;
    unsigned kept_rows;  // none, if the lane goes stale or is off the plate
    unsigned* marks;     // a lane's words lie a warp apart, and start `depth` rows above the top

    __device__ Piece(const Pieces& pieces, Extent size, uint2 place)
        : left(static_cast<int>(place.x) * Pieces::columns - Pieces::depth),
          top(place.y * pieces.rows),
          columns(left, size.width) {
        const std::size_t number = place.y * gridDim.x + place.x;
        marks = &pieces.marks[number * pieces.words() * warp_size + threadIdx.x];
        const int across = columns.x - left - Pieces::depth;
        const bool fresh = across >= 0 && across < Pieces::columns && columns.on_plate;
        kept_rows = fresh ? min(pieces.rows, size.height - top) : 0;
    }

    // As an unsigned number, a row above the top is far below the bottom.
    [[nodiscard]] __device__ bool writes(int y) const {
        return static_cast<unsigned>(y - top) < kept_rows;
    }
};

// The only kernel that reads the sources. It pins them, and fills in the marks and the order.
static __global__ void pin_and_mark(Job job, Pieces pieces) {
    const uint2 place{blockIdx.x, blockIdx.y};
    const Piece piece(pieces, job.size, place);
    const int x = piece.columns.x;
    unsigned all_marks = 0;
    for (int word = threadIdx.y; word < pieces.words(); word += blockDim.y) {
        const int first = piece.top - Pieces::depth + word * marks_per_word;
        MirrorWalk down(first, job.size.height);
        unsigned marks = 0;
#pragma unroll 2
        for (int i = 0; i < marks_per_word; ++i) {
            const unsigned row = down.next() * job.pitch;
#pragma unroll
            for (int cell = 0; cell < 4; ++cell) {
                const float source =
                    __ldg(&job.sources[row + piece.left + piece.columns.seen[cell]]);
                marks |= source != 0 ? 1U << (4 * i + cell) : 0;
                if (source != 0 && piece.writes(first + i) && x + cell < job.size.width) {
                    job.current[row + x + cell] = source;
                }
            }
        }
        piece.marks[word * warp_size] = marks;
        all_marks |= marks;
    }
    const bool has_sources = __syncthreads_or(all_marks != 0) != 0;
    if (threadIdx.x == 0 && threadIdx.y == 0) {
        const bool plain = !has_sources && !piece.columns.at_side;
        const unsigned before = atomicAdd(&pieces.counts[plain ? 1 : 0], 1);
        pieces.order[plain ? gridDim.x * gridDim.y - 1 - before : before] = place;
    }
}

}  // namespace heat::flow
