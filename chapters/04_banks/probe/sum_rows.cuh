#pragma once

#include <cuda_runtime.h>

#include "chapters/04_banks/probe/job.hpp"

namespace banks {

// Every word goes into the sum, or the compiler would load only those that do.
__device__ inline unsigned sum_of_words(unsigned value) {
    return value;
}
__device__ inline unsigned sum_of_words(uint2 value) {
    return value.x + value.y;
}
__device__ inline unsigned sum_of_words(uint4 value) {
    return value.x + value.y + value.z + value.w;
}

// Hardly anything but loads. No load waits for another, so with many warps the time is that of the
// memory's throughput, not of its latency.
template <class T>
__device__ __forceinline__ unsigned sum_rows(const T* column, int rounds) {
    constexpr int row = row_bytes / sizeof(T);
    unsigned sum = 0;
    // Unrolled, the rounds would repeat each other's addresses, and nvcc would load each just once.
#pragma unroll 1
    for (int round = 0; round < rounds; ++round) {
        const T* start = column + (round & (starting_rows - 1)) * row;
#pragma unroll
        for (int read = 0; read < reads_a_round; ++read) {
            sum += sum_of_words(start[read * row]);
        }
    }
    return sum;
}

}  // namespace banks
