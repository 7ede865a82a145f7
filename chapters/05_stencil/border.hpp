#pragma once

#include <cuda_runtime.h>

namespace stencil {

// What lies beyond the edge of a row a b c:
//   clamp  a a | a b c | c c        wrap    b c | a b c | a b
//   zero   0 0 | a b c | 0 0        mirror  b a | a b c | c b
enum class Border { clamp, zero, wrap, mirror };

inline constexpr const char* border_names[] = {"clamp", "zero", "wrap", "mirror"};

inline const char* name_of(Border border) {
    return border_names[static_cast<int>(border)];
}

// The position that stands in for one that may be outside, however far; -1 means "read a zero".
__host__ __device__ inline int fold(int position, int length, Border border) {
    if (position >= 0 && position < length) {
        return position;
    }
    if (border == Border::clamp) {
        return position < 0 ? 0 : length - 1;
    }
    if (border == Border::zero) {
        return -1;
    }
    const int period = border == Border::wrap ? length : 2 * length;
    const int remainder = position % period;
    const int phase = remainder < 0 ? remainder + period : remainder;
    return phase < length ? phase : period - 1 - phase;
}

// The pixel at any position, inside the image or not. Rows are `pitch` bytes apart.
__host__ __device__ inline unsigned char pixel_at(const unsigned char* image, int width, int height,
                                                  int pitch, Border border, int x, int y) {
    const int column = fold(x, width, border);
    const int row = fold(y, height, border);
    return column < 0 || row < 0 ? 0 : image[row * pitch + column];
}

}  // namespace stencil
