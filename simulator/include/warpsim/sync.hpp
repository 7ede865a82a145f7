#pragma once

// Barriers and warp operations: everything that makes a thread wait for others.

#include <warpsim/primitives.hpp>

#ifndef __CUDA__
#include <warpsim/fibers.hpp>
#endif

__WARPSIM_BEGIN_DEVICE

namespace warpsim {

#ifdef __CUDA__
// Without the signal fences, the optimiser would carry what a __restrict__ pointer points to past
// the wait.
inline Word warp_op(WarpOp op, unsigned mask, Word value, Site site, int operand = 0,
                    int width = 0) {
    if (op == WarpOp::sync) __atomic_signal_fence(__ATOMIC_SEQ_CST);
    return __warpsim_warp(op, mask, value, operand, width, site.file, site.line);
}

inline int barrier(Site site, bool vote) {
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
    return __warpsim_barrier(vote, site.file, site.line);
}
#endif

template <class T>
T shuffle(WarpOp op, unsigned mask, T value, int operand, int width, Site site) {
    return from_word<T>(warp_op(op, mask, to_word(value), site, operand, width));
}

}  // namespace warpsim

inline void __syncthreads(__WARPSIM_SITE) {
    warpsim::barrier(site, false);
}
inline int __syncthreads_count(int vote, __WARPSIM_SITE) {
    return warpsim::barrier(site, vote != 0);
}
inline int __syncthreads_and(int vote, __WARPSIM_SITE) {
    return warpsim::barrier(site, vote == 0) == 0;
}
inline int __syncthreads_or(int vote, __WARPSIM_SITE) {
    return warpsim::barrier(site, vote != 0) != 0;
}

// Their old spellings.
template <class = void>
int syncthreads_count(bool vote, __WARPSIM_SITE) {
    return __syncthreads_count(vote, site);
}
template <class = void>
bool syncthreads_and(bool vote, __WARPSIM_SITE) {
    return __syncthreads_and(vote, site) != 0;
}
template <class = void>
bool syncthreads_or(bool vote, __WARPSIM_SITE) {
    return __syncthreads_or(vote, site) != 0;
}

inline void __syncwarp(unsigned mask = 0xffffffff, __WARPSIM_SITE) {
    warpsim::warp_op(warpsim::WarpOp::sync, mask, 0, site);
}

inline unsigned __activemask(__WARPSIM_SITE) {
    return warpsim::warp_op(warpsim::WarpOp::active_mask, 0xffffffff, 0, site);
}

inline unsigned __ballot_sync(unsigned mask, int vote, __WARPSIM_SITE) {
    return warpsim::warp_op(warpsim::WarpOp::ballot, mask, vote != 0, site);
}
inline int __any_sync(unsigned mask, int vote, __WARPSIM_SITE) {
    return __ballot_sync(mask, vote, site) != 0;
}
inline int __all_sync(unsigned mask, int vote, __WARPSIM_SITE) {
    return __ballot_sync(mask, vote == 0, site) == 0;
}
inline int __uni_sync(unsigned mask, int vote, __WARPSIM_SITE) {
    return __all_sync(mask, vote, site) == __any_sync(mask, vote, site);
}

// The unary plus promotes small types to int, as CUDA's overloads do, and refuses structs.
template <class T>
unsigned __match_any_sync(unsigned mask, T value, __WARPSIM_SITE) {
    return warpsim::warp_op(warpsim::WarpOp::match, mask, warpsim::to_word(+value), site);
}

template <class T>
unsigned __match_all_sync(unsigned mask, T value, int* all_equal, __WARPSIM_SITE) {
    *all_equal = __match_any_sync(mask, value, site) == __ballot_sync(mask, 1, site);
    return *all_equal ? mask : 0;
}

#define __WARPSIM_SHUFFLE(name, op)                                                        \
    template <class T>                                                                     \
    auto name(unsigned mask, T value, int operand, int width = warpSize, __WARPSIM_SITE) { \
        return warpsim::shuffle(warpsim::WarpOp::op, mask, +value, operand, width, site);  \
    }
__WARPSIM_SHUFFLE(__shfl_sync, shuffle)
__WARPSIM_SHUFFLE(__shfl_up_sync, shuffle_up)
__WARPSIM_SHUFFLE(__shfl_down_sync, shuffle_down)
__WARPSIM_SHUFFLE(__shfl_xor_sync, shuffle_xor)
#undef __WARPSIM_SHUFFLE

// Widened to 64 signed bits, both int and unsigned values compare rightly.
#define __WARPSIM_REDUCE(name, op, T)                                                   \
    inline T name(unsigned mask, T value, __WARPSIM_SITE) {                             \
        const auto wide = static_cast<long long>(value);                                \
        return static_cast<T>(warpsim::warp_op(warpsim::WarpOp::op, mask, wide, site)); \
    }
__WARPSIM_REDUCE(__reduce_add_sync, add, int)
__WARPSIM_REDUCE(__reduce_add_sync, add, unsigned)
__WARPSIM_REDUCE(__reduce_min_sync, min, int)
__WARPSIM_REDUCE(__reduce_min_sync, min, unsigned)
__WARPSIM_REDUCE(__reduce_max_sync, max, int)
__WARPSIM_REDUCE(__reduce_max_sync, max, unsigned)
__WARPSIM_REDUCE(__reduce_and_sync, bit_and, unsigned)
__WARPSIM_REDUCE(__reduce_or_sync, bit_or, unsigned)
__WARPSIM_REDUCE(__reduce_xor_sync, bit_xor, unsigned)
#undef __WARPSIM_REDUCE

[[noreturn]] inline void __trap(__WARPSIM_SITE) {
    __warpsim_fail(cudaErrorLaunchFailure, "the kernel called __trap()", site.file, site.line);
}

inline long long clock64() {
    return __warpsim_clock();
}

inline void __nanosleep(unsigned nanoseconds) {
    __warpsim_sleep(nanoseconds);
}

__WARPSIM_END_DEVICE
