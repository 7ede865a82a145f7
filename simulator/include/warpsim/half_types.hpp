#pragma once

// __half and __half2. A half is kept as its 16 bits, and is worked on as a double.

#include <warpsim/library_primitives.hpp>

struct __half_raw {
    unsigned short x;
};
struct alignas(4) __half2_raw {
    unsigned short x, y;
};

__WARPSIM_BEGIN_BOTH

namespace warpsim {

// A card clamps a number that does not fit. NaN gives 0, or in 64 bits only the top bit.
template <class Integer>
Integer clamp_half(double value) {
    constexpr bool is_signed = static_cast<Integer>(-1) < 0;
    constexpr auto top_bit = static_cast<Integer>(1ULL << (8 * sizeof(Integer) - 1));
    constexpr Integer least = is_signed ? top_bit : 0;
    constexpr auto most = static_cast<Integer>(~least);
    if (__builtin_isnan(value)) return sizeof(Integer) == 8 ? top_bit : 0;
    if (value <= static_cast<double>(least)) return least;
    return value >= static_cast<double>(most) ? most : static_cast<Integer>(value);
}

// From a double, a card keeps the sign and the first digits of a NaN. The host's code does not.
inline unsigned short half_bits_of(double value) {
#if defined(__CUDA_ARCH__)
    const bool keeps_nan = true;
#elif defined(__CUDACC__) && !defined(__CUDA__)
    const bool keeps_nan = on_device();
#else
    const bool keeps_nan = false;
#endif
    const auto bits = __builtin_bit_cast(unsigned long long, value);
    const unsigned short nan = (bits >> 48 & 0x8000) | 0x7e00 | (bits >> 42 & 0x3ff);
    const unsigned short rounded = __warpsim_to_half(value, Rounding::nearest);
    return keeps_nan && __builtin_isnan(value) ? nan : rounded;
}

}  // namespace warpsim

// Kernels read arrays of one of these types as the other, or as integers, hence may_alias.
struct __attribute__((may_alias)) __half {
    unsigned short __x;

    __half() = default;
    constexpr __half(const __half_raw& raw) : __x(raw.x) {}
    operator __half_raw() const { return {__x}; }
    operator __half_raw() const volatile { return {__x}; }
    // It is a template so that it gives way to the plain assignment.
    template <class = void>
    void operator=(const __half_raw& raw) volatile {
        __x = raw.x;
    }

#ifndef __CUDA_NO_HALF_CONVERSIONS__
// With one for each type, as in CUDA, a mixture such as `h + 1.0f` is as ambiguous as it is there.
#define __WARPSIM_FROM(T) \
    __half(T value)       \
        : __x(__warpsim_to_half(static_cast<double>(value), warpsim::Rounding::nearest)) {}
#define __WARPSIM_TO(T) \
    operator T() const { return warpsim::clamp_half<T>(__warpsim_from_half(__x)); }
#define __WARPSIM_BOTH_WAYS(T) __WARPSIM_FROM(T) __WARPSIM_TO(T)
    __WARPSIM_FROM(float)
    __WARPSIM_TO(char)
    __WARPSIM_TO(signed char)
    __WARPSIM_TO(unsigned char)
    __WARPSIM_BOTH_WAYS(short)
    __WARPSIM_BOTH_WAYS(unsigned short)
    __WARPSIM_BOTH_WAYS(int)
    __WARPSIM_BOTH_WAYS(unsigned)
    __WARPSIM_BOTH_WAYS(long)
    __WARPSIM_BOTH_WAYS(unsigned long)
    __WARPSIM_BOTH_WAYS(long long)
    __WARPSIM_BOTH_WAYS(unsigned long long)
#undef __WARPSIM_BOTH_WAYS
#undef __WARPSIM_TO
#undef __WARPSIM_FROM
    __half(double value) : __x(warpsim::half_bits_of(value)) {}
    operator float() const { return static_cast<float>(__warpsim_from_half(__x)); }
    constexpr operator bool() const { return (__x & 0x7fff) != 0; }
#endif
};

struct __attribute__((aligned(4), may_alias)) __half2 {
    __half x, y;

    __half2() = default;
    constexpr __half2(const __half& low, const __half& high) : x(low), y(high) {}
    constexpr __half2(const __half2_raw& raw) : x(__half_raw{raw.x}), y(__half_raw{raw.y}) {}
    operator __half2_raw() const { return {x.__x, y.__x}; }
};

namespace warpsim {

// A double holds the sum or product of two halves exactly, so this is the only rounding.
inline __half to_half(double value, Rounding rounding = Rounding::nearest) {
    __half result;
    result.__x = __warpsim_to_half(value, rounding);
    return result;
}

inline double widened(const __half& value) {
    return __warpsim_from_half(value.__x);
}

}  // namespace warpsim

__WARPSIM_END_BOTH

#ifndef CUDA_NO_HALF
using half = __half;
using half2 = __half2;
using nv_half = __half;
using nv_half2 = __half2;
using __nv_half = __half;
using __nv_half2 = __half2;
using __nv_half_raw = __half_raw;
using __nv_half2_raw = __half2_raw;
#endif
