#pragma once

// <math.h> for device code under clang's CUDA front end. The host's library does the arithmetic.

#include <type_traits>
#include <warpsim/qualifiers.hpp>

// X(name) for the functions of one and of two real numbers.
// clang-format off
#define __WARPSIM_UNARY_MATH(X)                                                                  \
    X(acos) X(acosh) X(asin) X(asinh) X(atan) X(atanh) X(cbrt) X(ceil) X(cos) X(cosh) X(erf)     \
    X(erfc) X(exp) X(exp2) X(expm1) X(fabs) X(floor) X(lgamma) X(log) X(log10) X(log1p) X(log2)  \
    X(logb) X(nearbyint) X(rint) X(round) X(sin) X(sinh) X(sqrt) X(tan) X(tanh) X(tgamma) X(trunc)
// clang-format on
#define __WARPSIM_BINARY_MATH(X) \
    X(atan2) X(copysign) X(fdim) X(fmax) X(fmin) X(fmod) X(hypot) X(nextafter) X(pow) X(remainder)
// Bessel functions, which only C has.
#define __WARPSIM_BESSEL(X) X(j0) X(j1) X(y0) X(y1)

#ifdef __CUDA__
__WARPSIM_BEGIN_DEVICE

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and names.
#define __WARPSIM_IN_STD(name) \
    namespace std {            \
    using ::name;              \
    }

// To nvcc, these functions of an integer are the host's constexpr ones. Left without a body, they
// are refused by rewrite/refusals.cpp.
#ifdef __CUDACC_RELAXED_CONSTEXPR__
#define __WARPSIM_OF_INTEGER(name)  \
    {                               \
        return __builtin_##name(x); \
    }
#else
#define __WARPSIM_OF_INTEGER(name) ;
#endif

// A mixture of types is worked in double.
#define __WARPSIM_UNARY(name)                                            \
    static inline float name##f(float x) {                               \
        return __builtin_##name##f(x);                                   \
    }                                                                    \
    static inline float name(float x) {                                  \
        return __builtin_##name##f(x);                                   \
    }                                                                    \
    static inline double name(double x) {                                \
        return __builtin_##name(x);                                      \
    }                                                                    \
    template <class T, std::enable_if_t<std::is_integral_v<T>, int> = 0> \
    double name(T x) __WARPSIM_OF_INTEGER(name) __WARPSIM_IN_STD(name) __WARPSIM_IN_STD(name##f)
#define __WARPSIM_BINARY(name)                                                                     \
    static inline float name##f(float x, float y) {                                                \
        return __builtin_##name##f(x, y);                                                          \
    }                                                                                              \
    static inline float name(float x, float y) {                                                   \
        return __builtin_##name##f(x, y);                                                          \
    }                                                                                              \
    static inline double name(double x, double y) {                                                \
        return __builtin_##name(x, y);                                                             \
    }                                                                                              \
    template <class First, class Second,                                                           \
              std::enable_if_t<std::is_arithmetic_v<First> && std::is_arithmetic_v<Second>, int> = \
                  0>                                                                               \
    double name(First x, Second y) {                                                               \
        return __builtin_##name(x, y);                                                             \
    }                                                                                              \
    __WARPSIM_IN_STD(name) __WARPSIM_IN_STD(name##f)
#define __WARPSIM_EXTERNAL(name)     \
    extern "C" float name##f(float); \
    extern "C" double name(double);
__WARPSIM_UNARY_MATH(__WARPSIM_UNARY)
__WARPSIM_BINARY_MATH(__WARPSIM_BINARY)
__WARPSIM_BESSEL(__WARPSIM_EXTERNAL)
extern "C" float jnf(int, float), ynf(int, float);
extern "C" double jn(int, double), yn(int, double);

// The rest, for one type. Their names end in `suffix`, and those of clang's built-ins in `f`.
#define __WARPSIM_OTHERS(T, suffix, f)                                            \
    static inline T fma##suffix(T a, T b, T c) {                                  \
        return __builtin_fma##f(a, b, c);                                         \
    }                                                                             \
    static inline T exp10##suffix(T x) {                                          \
        return __builtin_pow(10, x);                                              \
    }                                                                             \
    static inline T ldexp##suffix(T x, int n) {                                   \
        return __builtin_ldexp##f(x, n);                                          \
    }                                                                             \
    static inline T scalbn##suffix(T x, int n) {                                  \
        return ldexp##suffix(x, n);                                               \
    }                                                                             \
    static inline T scalbln##suffix(T x, long n) {                                \
        return ldexp##suffix(x, n);                                               \
    }                                                                             \
    static inline T remquo##suffix(T x, T y, int* quotient) {                     \
        *quotient = fmod(rint((x - remainder(x, y)) / y), T{8});                  \
        return remainder(x, y);                                                   \
    }                                                                             \
    static inline int ilogb##suffix(T x) {                                        \
        return logb(x);                                                           \
    }                                                                             \
    static inline long lrint##suffix(T x) {                                       \
        return rint(x);                                                           \
    }                                                                             \
    static inline long lround##suffix(T x) {                                      \
        return round(x);                                                          \
    }                                                                             \
    static inline long long llrint##suffix(T x) {                                 \
        return rint(x);                                                           \
    }                                                                             \
    static inline long long llround##suffix(T x) {                                \
        return round(x);                                                          \
    }                                                                             \
    static inline void sincos##suffix(T x, T* sine, T* cosine) {                  \
        *sine = sin(x);                                                           \
        *cosine = cos(x);                                                         \
    }                                                                             \
    static inline T modf##suffix(T x, T* whole) {                                 \
        *whole = trunc(x);                                                        \
        return copysign(__builtin_isinf(x) ? T{0} : x - trunc(x), x);             \
    }                                                                             \
    static inline T frexp##suffix(T x, int* exponent) {                           \
        const int n = x != 0 && __builtin_isfinite(x) ? ilogb##suffix(x) + 1 : 0; \
        *exponent = n;                                                            \
        return ldexp##suffix(x, -n);                                              \
    }
__WARPSIM_OTHERS(float, f, f)
__WARPSIM_OTHERS(float, , f)
__WARPSIM_OTHERS(double, , )

#define __WARPSIM_TEST(name, old)       \
    static inline int old##f(float x) { \
        return __builtin_##name(x);     \
    }                                   \
    static inline int old(double x) {   \
        return __builtin_##name(x);     \
    }                                   \
    static inline bool name(float x) {  \
        return __builtin_##name(x);     \
    }                                   \
    static inline bool name(double x) { \
        return __builtin_##name(x);     \
    }                                   \
    __WARPSIM_IN_STD(name)
__WARPSIM_TEST(isnan, __isnan)
__WARPSIM_TEST(isinf, __isinf)
__WARPSIM_TEST(isfinite, __finite)
__WARPSIM_TEST(signbit, __signbit)

#define __WARPSIM_ABS(name, T)       \
    static inline T name(T x) {      \
        return x < 0 ? 0ULL - x : x; \
    }
__WARPSIM_ABS(abs, int)
__WARPSIM_ABS(abs, long)
__WARPSIM_ABS(abs, long long)
__WARPSIM_ABS(labs, long)
__WARPSIM_ABS(llabs, long long)
static inline float abs(float x) {
    return fabs(x);
}
static inline double abs(double x) {
    return fabs(x);
}
static inline float nanf(const char* /*tag*/) {
    return __builtin_nanf("");
}
static inline double nan(const char* /*tag*/) {
    return __builtin_nan("");
}
// NOLINTEND(bugprone-macro-parentheses)

namespace std {
using ::abs, ::fma, ::frexp, ::ilogb, ::ldexp, ::llrint, ::llround, ::lrint, ::lround, ::modf,
    ::remquo, ::scalbln, ::scalbn;
}  // namespace std

#undef __WARPSIM_ABS
#undef __WARPSIM_TEST
#undef __WARPSIM_OTHERS
#undef __WARPSIM_EXTERNAL
#undef __WARPSIM_BINARY
#undef __WARPSIM_UNARY
#undef __WARPSIM_OF_INTEGER
#undef __WARPSIM_IN_STD

__WARPSIM_END_DEVICE
#endif
