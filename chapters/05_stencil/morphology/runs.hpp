#pragma once

#include <vector>

#include "chapters/05_stencil/morphology/job.hpp"

// Any mask is a set of runs: unbroken stretches of one of its rows. This is the host's half of the
// method of Urbach and Wilkinson, which kernels/20_packed.cu carries out.
//
// In a table of length n, each place holds the minimum of the n pixels that start there. The image
// itself is the table of length 1. A few reads of one table give a place of a longer one. Two
// reads, which may overlap, give the minimum of any run of n to 2n pixels.
//
//     a run of 9     a b c d e f g h i
//     table of 5     a b c d e
//                            e f g h i

namespace stencil::morphology {

// The second table always has this length. Each later one is longer by a multiple of 4, so that
// the kernel can make it with loads of four places.
inline constexpr int second_length = 5;

inline constexpr int most_tables = 8;
inline constexpr int most_pairs = 256;

struct Table {
    // A place is the minimum of three in the table before: itself, and those so many groups of
    // four places to its right.
    int middle = 0;
    int last = 0;

    // The rows of the tile that are still needed.
    int first_row = 0;
    int rows = 0;

    int end_pair = 0;  // the reads of this table are the slice's next pairs, up to this one
};

// As much of the mask as one launch has room for. The kernel takes it as an argument.
struct Slice {
    bool is_first = true;
    int2 corner{};  // from a block's first result to the first pixel of its tile
    int pitch = 0;  // places in a row of the tile. Like corner.x, it is a multiple of 4
    int rows = 0;
    int table_count = 0;
    Table tables[most_tables];
    ushort2 pairs[most_pairs] =
        {};  // of places in the tile, as the block's first result reads them
};

// For a block that finds `results` places from a tile of at most `room` places. The room must be
// enough for one row of the mask, and at most 65,536.
std::vector<Slice> slices_of(const Step& step, Extent results, int room);

}  // namespace stencil::morphology
