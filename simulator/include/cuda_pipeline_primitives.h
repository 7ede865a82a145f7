#pragma once

#include <cuda_runtime.h>

__WARPSIM_BEGIN_DEVICE

// Asynchronous copies from global to shared memory. Here each is done at once, but a trace is told
// when it starts and when it is waited for, and reports a use of its destination in between.

namespace warpsim {

// Moves with one access on each side, which is how the tracer should count it.
template <int bytes>
struct __attribute__((may_alias, aligned(bytes))) CopyUnit {
    unsigned char values[bytes];
};

template <int bytes>
inline void copy_then_zeros(void* to, const void* from, size_t zeros) {
    CopyUnit<bytes> unit = {};
    if (zeros == 0) {
        unit = *static_cast<const CopyUnit<bytes>*>(from);
    }
    for (size_t i = 0; zeros != 0 && i + zeros < bytes; ++i) {
        unit.values[i] = static_cast<const unsigned char*>(from)[i];
    }
    *static_cast<CopyUnit<bytes>*>(to) = unit;
}

}  // namespace warpsim

inline void __pipeline_memcpy_async(void* to_shared, const void* from_global, size_t bytes,
                                    size_t zeros = 0) {
    if (bytes == 16 && zeros <= bytes) {
        warpsim::copy_then_zeros<16>(to_shared, from_global, zeros);
    } else if (bytes == 8 && zeros <= bytes) {
        warpsim::copy_then_zeros<8>(to_shared, from_global, zeros);
    } else if (bytes == 4 && zeros <= bytes) {
        warpsim::copy_then_zeros<4>(to_shared, from_global, zeros);
    } else {
        __trap();
    }
    __warpsim_pipeline(warpsim::PipelineOp::copy, to_shared, bytes);
}

inline void __pipeline_commit() {
    __warpsim_pipeline(warpsim::PipelineOp::commit, nullptr, 0);
}

// CUDA leaves at most eight batches in flight, whatever is asked for.
inline void __pipeline_wait_prior(size_t batches_left) {
    __warpsim_pipeline(warpsim::PipelineOp::wait, nullptr, batches_left < 8 ? batches_left : 8);
}

__WARPSIM_END_DEVICE
