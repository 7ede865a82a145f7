#pragma once

#include <cuda_runtime.h>

#include <bit>

namespace stencil::filter {

// A GPU has no instruction for dividing whole numbers. When the divisor is the same for every
// pixel, the host can turn the division into a multiplication by 2^(32 + shift) / divisor, and a
// shift.
class Divisor {
public:
    explicit Divisor(unsigned divisor)
        : shift_(std::bit_width(divisor) - 1),
          multiplier_(((1ULL << (32 + shift_)) - 1) / divisor),
          // The multiplier is rounded down, and the extra 1 makes up for that.
          offset_(divisor / 2 + 1) {}

    // sum / divisor, rounded to nearest with halves up. It is exact for sums below 2^30.
    __device__ unsigned operator()(unsigned sum) const {
        return __umulhi(sum + offset_, multiplier_) >> shift_;
    }

private:
    unsigned shift_;
    unsigned multiplier_;
    unsigned offset_;
};

}  // namespace stencil::filter
