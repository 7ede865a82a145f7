#pragma once

// What only device code may do with halves. The shuffles and the loads with cache hints are not
// here, since they take any type.

#include <math.h>

#include <warpsim/atomics.hpp>
#include <warpsim/half_arithmetic.hpp>

__WARPSIM_BEGIN_DEVICE

#define __WARPSIM_ROUNDED(name, Integer, whole)                          \
    inline Integer name(__half a) {                                      \
        return warpsim::clamp_half<Integer>(whole(warpsim::widened(a))); \
    }
#define __WARPSIM_TO_INTEGER(name, Integer)     \
    __WARPSIM_ROUNDED(name##_rn, Integer, rint) \
    __WARPSIM_ROUNDED(name##_ru, Integer, ceil) \
    __WARPSIM_ROUNDED(name##_rd, Integer, floor)
__WARPSIM_TO_INTEGER(__half2short, short)
__WARPSIM_TO_INTEGER(__half2ushort, unsigned short)
__WARPSIM_TO_INTEGER(__half2int, int)
__WARPSIM_TO_INTEGER(__half2uint, unsigned)
__WARPSIM_TO_INTEGER(__half2ll, long long)
__WARPSIM_TO_INTEGER(__half2ull, unsigned long long)
#undef __WARPSIM_TO_INTEGER
#undef __WARPSIM_ROUNDED

#define __WARPSIM_FUSED(suffix, result)                                        \
    inline __half __hfma##suffix(__half a, __half b, __half c) {               \
        const __half sum = warpsim::fused(a, b, c);                            \
        return result;                                                         \
    }                                                                          \
    inline __half2 __hfma2##suffix(__half2 a, __half2 b, __half2 c) {          \
        return {__hfma##suffix(a.x, b.x, c.x), __hfma##suffix(a.y, b.y, c.y)}; \
    }
__WARPSIM_FUSED(, sum)
__WARPSIM_FUSED(_sat, warpsim::saturated(sum))
__WARPSIM_FUSED(_relu, __hmax_nan(sum, CUDART_ZERO_FP16))
#undef __WARPSIM_FUSED

// a * b + c, with each pair taken as a complex number.
inline __half2 __hcmadd(__half2 a, __half2 b, __half2 c) {
    return __hfma2({__hneg(a.y), a.y}, {b.y, b.x}, __hfma2({a.x, a.x}, b, c));
}

#define __WARPSIM_FUNCTION(name, result)      \
    inline __half h##name(__half a) {         \
        const double x = warpsim::widened(a); \
        return warpsim::to_half(result);      \
    }                                         \
    inline __half2 h2##name(__half2 a) {      \
        return {h##name(a.x), h##name(a.y)};  \
    }
__WARPSIM_FUNCTION(trunc, trunc(x))
__WARPSIM_FUNCTION(ceil, ceil(x))
__WARPSIM_FUNCTION(floor, floor(x))
__WARPSIM_FUNCTION(rint, rint(x))
__WARPSIM_FUNCTION(rcp, 1 / x)
__WARPSIM_FUNCTION(sqrt, sqrt(x))
__WARPSIM_FUNCTION(rsqrt, 1 / sqrt(x))
__WARPSIM_FUNCTION(exp, exp(x))
__WARPSIM_FUNCTION(exp2, exp2(x))
__WARPSIM_FUNCTION(exp10, pow(10.0, x))
__WARPSIM_FUNCTION(log, log(x))
__WARPSIM_FUNCTION(log2, log2(x))
__WARPSIM_FUNCTION(log10, log10(x))
__WARPSIM_FUNCTION(sin, sin(x))
__WARPSIM_FUNCTION(cos, cos(x))
__WARPSIM_FUNCTION(tanh, tanh(x))
__WARPSIM_FUNCTION(tanh_approx, tanh(x))
#undef __WARPSIM_FUNCTION

inline __half atomicAdd(__half* address, __half value) {
    return __ushort_as_half(
        warpsim::atomic(&address->__x, warpsim::AtomicOp::add_halves, value.__x));
}
inline __half2 atomicAdd(__half2* address, __half2 value) {
    const unsigned old =
        warpsim::atomic(reinterpret_cast<unsigned*>(address), warpsim::AtomicOp::add_halves,
                        __builtin_bit_cast(unsigned, value));
    return __builtin_bit_cast(__half2, old);
}

__WARPSIM_END_DEVICE
