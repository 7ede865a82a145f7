#pragma once

// The arithmetic, comparisons and operators of halves that the host may use too.

#include <warpsim/half_conversions.hpp>

__WARPSIM_BEGIN_BOTH

namespace warpsim {

// A card never fuses this with its neighbours. Its sum is not always exact, but what it loses is
// too small to move the result across a tie.
inline __half fused(__half a, __half b, __half c) {
    return to_half(__builtin_fma(widened(a), widened(b), widened(c)));
}

// Clamps to the range from 0 to 1. NaN gives 0.
inline __half saturated(__half a) {
    const double value = widened(a);
    return to_half(value > 1 ? 1 : value > 0 ? value : 0);
}

// The greater or the lesser. -0 is less than 0, and a number is preferred to NaN.
inline __half extreme(__half a, __half b, bool greater) {
    const double x = widened(a);
    const double y = widened(b);
    const bool first_is_greater = x == y ? a.__x < b.__x : x > y;
    return to_half(__builtin_isnan(y) || (!__builtin_isnan(x) && first_is_greater == greater) ? x
                                                                                              : y);
}

}  // namespace warpsim

inline bool __hisnan(__half a) {
    return (a.__x & 0x7fff) > 0x7c00;
}
inline __half2 __hisnan2(__half2 a) {
    return __floats2half2_rn(__hisnan(a.x) ? 1 : 0, __hisnan(a.y) ? 1 : 0);
}
inline int __hisinf(__half a) {
    return a.__x == 0x7c00 ? 1 : a.__x == 0xfc00 ? -1 : 0;
}

inline __half __hneg(__half a) {
    return warpsim::to_half(-warpsim::widened(a));
}
inline __half2 __hneg2(__half2 a) {
    return {__hneg(a.x), __hneg(a.y)};
}
inline __half __habs(__half a) {
    return warpsim::to_half(__builtin_fabs(warpsim::widened(a)));
}
inline __half2 __habs2(__half2 a) {
    return {__habs(a.x), __habs(a.y)};
}

// A function of two halves, and its twin for two pairs.
#define __WARPSIM_BINARY(name, twin, result)     \
    inline __half name(__half a, __half b) {     \
        return result;                           \
    }                                            \
    inline __half2 twin(__half2 a, __half2 b) {  \
        return {name(a.x, b.x), name(a.y, b.y)}; \
    }
// NOLINTNEXTLINE(bugprone-macro-parentheses): the argument is an operator.
#define __WARPSIM_WORKED(op) \
    warpsim::to_half(__warpsim_from_half(a.__x) op __warpsim_from_half(b.__x))
// rewrite/card_rules.cpp fuses a product into its sum, as a card does. The _rn forms forbid that.
__WARPSIM_BINARY(__hadd, __hadd2, __WARPSIM_WORKED(+))
__WARPSIM_BINARY(__hsub, __hsub2, __WARPSIM_WORKED(-))
__WARPSIM_BINARY(__hmul, __hmul2, __WARPSIM_WORKED(*))
__WARPSIM_BINARY(__hdiv, __h2div, __WARPSIM_WORKED(/))
__WARPSIM_BINARY(__hadd_rn, __hadd2_rn, warpsim::fused(a, CUDART_ONE_FP16, b))
__WARPSIM_BINARY(__hsub_rn, __hsub2_rn, __hadd_rn(a, __hneg(b)))
__WARPSIM_BINARY(__hmul_rn, __hmul2_rn, warpsim::fused(a, b, CUDART_NEG_ZERO_FP16))
__WARPSIM_BINARY(__hadd_sat, __hadd2_sat, warpsim::saturated(__hadd(a, b)))
__WARPSIM_BINARY(__hsub_sat, __hsub2_sat, warpsim::saturated(__hsub(a, b)))
__WARPSIM_BINARY(__hmul_sat, __hmul2_sat, warpsim::saturated(__hmul(a, b)))
__WARPSIM_BINARY(__hmax, __hmax2, warpsim::extreme(a, b, true))
__WARPSIM_BINARY(__hmin, __hmin2, warpsim::extreme(a, b, false))
__WARPSIM_BINARY(__hmax_nan, __hmax2_nan,
                 __hisnan(a) || __hisnan(b) ? CUDART_NAN_FP16 : __hmax(a, b))
__WARPSIM_BINARY(__hmin_nan, __hmin2_nan,
                 __hisnan(a) || __hisnan(b) ? CUDART_NAN_FP16 : __hmin(a, b))
#undef __WARPSIM_WORKED
#undef __WARPSIM_BINARY

// Pairs are compared in three ways: to give 1 or 0 in each half, to give a mask, or to ask whether
// it holds for both.
#define __WARPSIM_COMPARISON(name, holds)                                                     \
    inline bool __h##name(__half a, __half b) {                                               \
        const double x = warpsim::widened(a);                                                 \
        const double y = warpsim::widened(b);                                                 \
        return holds;                                                                         \
    }                                                                                         \
    inline __half2 __h##name##2(__half2 a, __half2 b) {                                       \
        return __floats2half2_rn(__h##name(a.x, b.x) ? 1 : 0, __h##name(a.y, b.y) ? 1 : 0);   \
    }                                                                                         \
    inline unsigned __h##name##2_mask(__half2 a, __half2 b) {                                 \
        return (__h##name(a.x, b.x) ? 0xffffU : 0) | (__h##name(a.y, b.y) ? 0xffff0000U : 0); \
    }                                                                                         \
    inline bool __hb##name##2(__half2 a, __half2 b) {                                         \
        return __h##name##2_mask(a, b) == 0xffffffffU;                                        \
    }
__WARPSIM_COMPARISON(eq, x == y)
__WARPSIM_COMPARISON(ne, (x < y) || (x > y))
__WARPSIM_COMPARISON(lt, x < y)
__WARPSIM_COMPARISON(le, x <= y)
__WARPSIM_COMPARISON(gt, x > y)
__WARPSIM_COMPARISON(ge, x >= y)
// Those that end in u also hold if either side is NaN.
__WARPSIM_COMPARISON(equ, !(x < y) && !(x > y))
__WARPSIM_COMPARISON(neu, x != y)
__WARPSIM_COMPARISON(ltu, !(x >= y))
__WARPSIM_COMPARISON(leu, !(x > y))
__WARPSIM_COMPARISON(gtu, !(x <= y))
__WARPSIM_COMPARISON(geu, !(x < y))
#undef __WARPSIM_COMPARISON

// The shuffles of <warpsim/sync.hpp> need these two, even in a program that turns operators off.
inline __half operator+(__half a) {
    return a;
}
inline __half2 operator+(__half2 a) {
    return a;
}

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and operators.
#define __WARPSIM_OPERATOR(T, op, function)        \
    inline T operator op(const T& a, const T& b) { \
        return function(a, b);                     \
    }                                              \
    inline T& operator op##=(T & a, const T & b) { \
        return a = function(a, b);                 \
    }
#define __WARPSIM_STEP(T, op, function, one) \
    inline T& operator op(T & a) {           \
        return a = function(a, one);         \
    }                                        \
    inline T operator op(T& a, int) {        \
        const T before = a;                  \
        op a;                                \
        return before;                       \
    }
#define __WARPSIM_RELATION(T, op, function)           \
    inline bool operator op(const T& a, const T& b) { \
        return function(a, b);                        \
    }
// The names for pairs end in `two`, and their comparisons begin with __hb.
#define __WARPSIM_OPERATORS(T, two, compare, one) \
    inline T operator-(T a) {                     \
        return __hneg##two(a);                    \
    }                                             \
    __WARPSIM_OPERATOR(T, +, __hadd##two)         \
    __WARPSIM_OPERATOR(T, -, __hsub##two)         \
    __WARPSIM_OPERATOR(T, *, __hmul##two)         \
    __WARPSIM_OPERATOR(T, /, __h##two##div)       \
    __WARPSIM_STEP(T, ++, __hadd##two, one)       \
    __WARPSIM_STEP(T, --, __hsub##two, one)       \
    __WARPSIM_RELATION(T, ==, compare##eq##two)   \
    __WARPSIM_RELATION(T, !=, compare##neu##two)  \
    __WARPSIM_RELATION(T, <, compare##lt##two)    \
    __WARPSIM_RELATION(T, <=, compare##le##two)   \
    __WARPSIM_RELATION(T, >, compare##gt##two)    \
    __WARPSIM_RELATION(T, >=, compare##ge##two)
// NOLINTEND(bugprone-macro-parentheses)
#ifndef __CUDA_NO_HALF_OPERATORS__
__WARPSIM_OPERATORS(__half, , __h, CUDART_ONE_FP16)
#endif
#ifndef __CUDA_NO_HALF2_OPERATORS__
__WARPSIM_OPERATORS(__half2, 2, __hb, __half2half2(CUDART_ONE_FP16))
#endif
#undef __WARPSIM_OPERATORS
#undef __WARPSIM_RELATION
#undef __WARPSIM_STEP
#undef __WARPSIM_OPERATOR

__WARPSIM_END_BOTH
