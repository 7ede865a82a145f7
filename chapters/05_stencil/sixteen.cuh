#pragma once

#include "chapters/05_stencil/source.hpp"

// The top rungs move sixteen pixels at a time, as a uint4. Everywhere here x is a multiple of 16.

namespace stencil {

// Whether a rectangle lies wholly in the image, so that reading it needs no border rule.
__device__ inline bool is_inside(const Source& source, int left, int top, int width, int height) {
    return left >= 0 && top >= 0 && left + width <= source.size.width &&
           top + height <= source.size.height;
}

__device__ inline uint4 sixteen_inside(const Source& source, int x, int y) {
    return *reinterpret_cast<const uint4*>(&source.pixels[y * source.pitch + x]);
}

// Only the few threads at an edge need this, so it is kept out of line.
[[maybe_unused]] static __device__ __noinline__ uint4 sixteen_anywhere(Source source, int x, int y) {
    const int row = fold(y, source.size.height, source.border);
    if (row >= 0 && is_inside(source, x, row, 16, 1)) {
        return sixteen_inside(source, x, row);
    }
    if (row < 0) {
        return {};
    }
    // All the columns first, so that no branch comes between one load and the next.
    int columns[16];
#pragma unroll
    for (int i = 0; i < 16; ++i) {
        columns[i] = fold(x + i, source.size.width, source.border);
    }
    unsigned words[4] = {};
#pragma unroll
    for (int i = 0; i < 16; ++i) {
        const unsigned pixel = source.pixels[row * source.pitch + max(columns[i], 0)];
        words[i / 4] |= (columns[i] < 0 ? 0 : pixel) << (i % 4 * 8);
    }
    return make_uint4(words[0], words[1], words[2], words[3]);
}

// Writes to an image shaped like `source`. The last pixels of a row may run into its padding.
__device__ inline void store_sixteen(Pixel* out, const Source& source, int x, int y, uint4 pixels) {
    if (x < source.size.width && y < source.size.height) {
        *reinterpret_cast<uint4*>(&out[y * source.pitch + x]) = pixels;
    }
}

}  // namespace stencil
