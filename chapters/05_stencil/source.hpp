#pragma once

#include <cstdint>

#include "chapters/05_stencil/border.hpp"
#include "common/cuda/grid.hpp"
#include "common/ladder/rung.hpp"

namespace stencil {

using namespace warpbook;

using Pixel = std::uint8_t;

// The size of an image with a mask's reach added on every side.
inline Extent with_reach(Extent image, Extent mask) {
    return {image.width + mask.width - 1, image.height + mask.height - 1};
}

// A grey image to read from, with the rule for its borders. On the device, rows start on multiples
// of 32 bytes, and an output image has the same pitch. An index always fits in an int.
struct Source {
    const Pixel* pixels = nullptr;
    Extent size;
    int pitch = 0;
    Border border = Border::clamp;

    __host__ __device__ Pixel at(int x, int y) const {
        return pixel_at(pixels, size.width, size.height, pitch, border, x, y);
    }
};

}  // namespace stencil
