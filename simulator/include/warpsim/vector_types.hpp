#pragma once

#include <warpsim/qualifiers.hpp>

__WARPSIM_BEGIN_BOTH

// float4 and its kin, with the GPU's sizes and alignments. Kernels read arrays of any type through
// the 2- and 4-element vectors, hence may_alias.

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types.
#define __WARPSIM_VECTORS(name, T)                                                           \
    struct name##1 {                                                                         \
        T x;                                                                                 \
    };                                                                                       \
    struct __attribute__((aligned(2 * sizeof(T)), may_alias)) name##2 {                      \
        T x, y;                                                                              \
    };                                                                                       \
    struct name##3 {                                                                         \
        T x, y, z;                                                                           \
    };                                                                                       \
    struct __attribute__((aligned(sizeof(T) < 4 ? 4 * sizeof(T) : 16), may_alias)) name##4 { \
        T x, y, z, w;                                                                        \
    };                                                                                       \
    constexpr name##1 make_##name##1(T x) {                                                  \
        return {x};                                                                          \
    }                                                                                        \
    constexpr name##2 make_##name##2(T x, T y) {                                             \
        return {x, y};                                                                       \
    }                                                                                        \
    constexpr name##3 make_##name##3(T x, T y, T z) {                                        \
        return {x, y, z};                                                                    \
    }                                                                                        \
    constexpr name##4 make_##name##4(T x, T y, T z, T w) {                                   \
        return {x, y, z, w};                                                                 \
    }
// NOLINTEND(bugprone-macro-parentheses)

__WARPSIM_VECTORS(char, signed char)
__WARPSIM_VECTORS(uchar, unsigned char)
__WARPSIM_VECTORS(short, short)
__WARPSIM_VECTORS(ushort, unsigned short)
__WARPSIM_VECTORS(int, int)
__WARPSIM_VECTORS(uint, unsigned)
__WARPSIM_VECTORS(long, long)
__WARPSIM_VECTORS(ulong, unsigned long)
__WARPSIM_VECTORS(longlong, long long)
__WARPSIM_VECTORS(ulonglong, unsigned long long)
__WARPSIM_VECTORS(float, float)
__WARPSIM_VECTORS(double, double)
#undef __WARPSIM_VECTORS

// CUDA 13 has these in place of the vectors of 32 bytes, whose alignment it leaves to the user.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types.
#define __WARPSIM_ALIGNED(name, T, bytes)                    \
    struct __attribute__((aligned(bytes), may_alias)) name { \
        T x, y, z, w;                                        \
    };                                                       \
    constexpr name make_##name(T x, T y, T z, T w) {         \
        return {x, y, z, w};                                 \
    }
// NOLINTEND(bugprone-macro-parentheses)
#define __WARPSIM_WIDE(name, T) \
    __WARPSIM_ALIGNED(name##4_16a, T, 16) __WARPSIM_ALIGNED(name##4_32a, T, 32)
__WARPSIM_WIDE(long, long)
__WARPSIM_WIDE(ulong, unsigned long)
__WARPSIM_WIDE(longlong, long long)
__WARPSIM_WIDE(ulonglong, unsigned long long)
__WARPSIM_WIDE(double, double)
#undef __WARPSIM_WIDE
#undef __WARPSIM_ALIGNED

struct dim3 {
    unsigned x, y, z;

    constexpr dim3(unsigned width = 1, unsigned height = 1, unsigned depth = 1)
        : x(width), y(height), z(depth) {}
    constexpr dim3(uint3 size) : x(size.x), y(size.y), z(size.z) {}
    constexpr operator uint3() const { return {x, y, z}; }
};

__WARPSIM_END_BOTH
