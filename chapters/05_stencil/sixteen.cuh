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

// Writes to an image shaped like `source`. The last pixels of a row may run into its padding.
__device__ inline void store_sixteen(Pixel* out, const Source& source, int x, int y, uint4 pixels) {
    if (x < source.size.width && y < source.size.height) {
        *reinterpret_cast<uint4*>(&out[y * source.pitch + x]) = pixels;
    }
}

}  // namespace stencil
