#pragma once

// The conversions of halves that the host may use too, and the packing of pairs.

#include <warpsim/half_types.hpp>
#include <warpsim/vector_types.hpp>

__WARPSIM_BEGIN_BOTH

#define __WARPSIM_ROUNDED(name, T, rounding)                                              \
    inline __half name(T value) {                                                         \
        return warpsim::to_half(static_cast<double>(value), warpsim::Rounding::rounding); \
    }
#define __WARPSIM_TO_HALF(name, T)               \
    __WARPSIM_ROUNDED(name##_rn, T, nearest)     \
    __WARPSIM_ROUNDED(name##_rz, T, toward_zero) \
    __WARPSIM_ROUNDED(name##_ru, T, up)          \
    __WARPSIM_ROUNDED(name##_rd, T, down)
__WARPSIM_ROUNDED(__float2half, float, nearest)
__WARPSIM_TO_HALF(__float2half, float)
__WARPSIM_TO_HALF(__short2half, short)
__WARPSIM_TO_HALF(__ushort2half, unsigned short)
__WARPSIM_TO_HALF(__int2half, int)
__WARPSIM_TO_HALF(__uint2half, unsigned)
__WARPSIM_TO_HALF(__ll2half, long long)
__WARPSIM_TO_HALF(__ull2half, unsigned long long)
#undef __WARPSIM_TO_HALF
#undef __WARPSIM_ROUNDED

#define __WARPSIM_TRUNCATED(name, Integer)                            \
    inline Integer name(__half value) {                               \
        return warpsim::clamp_half<Integer>(warpsim::widened(value)); \
    }
__WARPSIM_TRUNCATED(__half2char_rz, signed char)
__WARPSIM_TRUNCATED(__half2uchar_rz, unsigned char)
__WARPSIM_TRUNCATED(__half2short_rz, short)
__WARPSIM_TRUNCATED(__half2ushort_rz, unsigned short)
__WARPSIM_TRUNCATED(__half2int_rz, int)
__WARPSIM_TRUNCATED(__half2uint_rz, unsigned)
__WARPSIM_TRUNCATED(__half2ll_rz, long long)
__WARPSIM_TRUNCATED(__half2ull_rz, unsigned long long)
#undef __WARPSIM_TRUNCATED

#define __WARPSIM_FUNCTION(Result, name, parameters, ...) \
    inline Result name parameters {                       \
        return __VA_ARGS__;                               \
    }
__WARPSIM_FUNCTION(float, __half2float, (__half a), static_cast<float>(warpsim::widened(a)))
__WARPSIM_FUNCTION(__half, __double2half, (double a), __half_raw{warpsim::half_bits_of(a)})

// These keep the bits.
__WARPSIM_FUNCTION(unsigned short, __half_as_ushort, (__half a), a.__x)
__WARPSIM_FUNCTION(short, __half_as_short, (__half a), static_cast<short>(a.__x))
__WARPSIM_FUNCTION(__half, __ushort_as_half, (unsigned short bits), __half_raw{bits})
__WARPSIM_FUNCTION(__half, __short_as_half, (short bits), __ushort_as_half(bits))

// Of a pair, x is the low half and y the high one.
__WARPSIM_FUNCTION(__half2, make_half2, (__half x, __half y), {x, y})
__WARPSIM_FUNCTION(__half2, __halves2half2, (__half x, __half y), {x, y})
__WARPSIM_FUNCTION(__half2, __half2half2, (__half a), {a, a})
__WARPSIM_FUNCTION(__half, __low2half, (__half2 a), a.x)
__WARPSIM_FUNCTION(__half, __high2half, (__half2 a), a.y)
__WARPSIM_FUNCTION(__half2, __low2half2, (__half2 a), {a.x, a.x})
__WARPSIM_FUNCTION(__half2, __high2half2, (__half2 a), {a.y, a.y})
__WARPSIM_FUNCTION(__half2, __lowhigh2highlow, (__half2 a), {a.y, a.x})
__WARPSIM_FUNCTION(__half2, __lows2half2, (__half2 a, __half2 b), {a.x, b.x})
__WARPSIM_FUNCTION(__half2, __highs2half2, (__half2 a, __half2 b), {a.y, b.y})
__WARPSIM_FUNCTION(float, __low2float, (__half2 a), __half2float(a.x))
__WARPSIM_FUNCTION(float, __high2float, (__half2 a), __half2float(a.y))
__WARPSIM_FUNCTION(float2, __half22float2, (__half2 a), {__half2float(a.x), __half2float(a.y)})
__WARPSIM_FUNCTION(__half2, __float2half2_rn, (float a), __half2half2(__float2half(a)))
__WARPSIM_FUNCTION(__half2, __floats2half2_rn, (float x, float y),
                   {__float2half(x), __float2half(y)})
__WARPSIM_FUNCTION(__half2, __float22half2_rn, (float2 a), __floats2half2_rn(a.x, a.y))
#undef __WARPSIM_FUNCTION

__WARPSIM_END_BOTH

#define CUDART_ZERO_FP16 __ushort_as_half(0x0000)
#define CUDART_NEG_ZERO_FP16 __ushort_as_half(0x8000)
#define CUDART_MIN_DENORM_FP16 __ushort_as_half(0x0001)
#define CUDART_ONE_FP16 __ushort_as_half(0x3c00)
#define CUDART_MAX_NORMAL_FP16 __ushort_as_half(0x7bff)
#define CUDART_INF_FP16 __ushort_as_half(0x7c00)
#define CUDART_NAN_FP16 __ushort_as_half(0x7fff)
