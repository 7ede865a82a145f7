#pragma once

#include <cuda_runtime.h>

#include "common/base/extent.hpp"

namespace warpbook {

inline constexpr int warp_size = 32;
inline constexpr unsigned all_lanes = 0xffffffff;

// How many groups of `each` hold `total`. Rounding down instead would leave the last few out.
template <class Integer>
__host__ __device__ constexpr Integer ceil_div(Integer total, int each) {
    return (total + each - 1) / each;
}

// Enough tiles to cover an image.
inline dim3 grid_for(Extent size, dim3 tile) {
    return dim3(ceil_div(size.width, tile.x), ceil_div(size.height, tile.y));
}

}  // namespace warpbook
