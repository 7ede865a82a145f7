#pragma once

// Floating-point intrinsics, and the functions that CUDA has beyond <math.h>.

#include <math.h>

#include <type_traits>
#include <warpsim/qualifiers.hpp>

__WARPSIM_BEGIN_DEVICE

namespace warpsim {

// A GPU clamps where C++ leaves the result undefined. NaN gives 0 from float to 32 bits, and else
// the value with only the top bit set.
template <class Integer, class Real>
Integer clamp_to(Real whole) {
    constexpr Integer least = std::is_signed_v<Integer> ? 1ULL << (8 * sizeof(Integer) - 1) : 0;
    constexpr Integer most = ~least;
    if (__builtin_isnan(whole)) {
        return sizeof(Integer) == 4 && sizeof(Real) == 4 ? 0
                                                         : Integer{1} << (8 * sizeof(Integer) - 1);
    }
    if (whole <= static_cast<Real>(least)) return least;
    return whole >= static_cast<Real>(most) ? most : static_cast<Integer>(whole);
}

inline constexpr double pi = 3.14159265358979323846;

}  // namespace warpsim

#define __WARPSIM_TO_INTEGER(name, Real, Integer)    \
    inline Integer name##_rn(Real x) {               \
        return warpsim::clamp_to<Integer>(rint(x));  \
    }                                                \
    inline Integer name##_rz(Real x) {               \
        return warpsim::clamp_to<Integer>(x);        \
    }                                                \
    inline Integer name##_ru(Real x) {               \
        return warpsim::clamp_to<Integer>(ceil(x));  \
    }                                                \
    inline Integer name##_rd(Real x) {               \
        return warpsim::clamp_to<Integer>(floor(x)); \
    }
__WARPSIM_TO_INTEGER(__float2int, float, int)
__WARPSIM_TO_INTEGER(__float2uint, float, unsigned)
__WARPSIM_TO_INTEGER(__float2ll, float, long long)
__WARPSIM_TO_INTEGER(__float2ull, float, unsigned long long)
__WARPSIM_TO_INTEGER(__double2int, double, int)
__WARPSIM_TO_INTEGER(__double2uint, double, unsigned)
__WARPSIM_TO_INTEGER(__double2ll, double, long long)
__WARPSIM_TO_INTEGER(__double2ull, double, unsigned long long)
#undef __WARPSIM_TO_INTEGER

inline float __int2float_rn(int x) {
    return static_cast<float>(x);
}
inline float __uint2float_rn(unsigned x) {
    return static_cast<float>(x);
}
inline float __ll2float_rn(long long x) {
    return static_cast<float>(x);
}
inline float __ull2float_rn(unsigned long long x) {
    return static_cast<float>(x);
}
inline float __double2float_rn(double x) {
    return static_cast<float>(x);
}
inline double __int2double_rn(int x) {
    return x;
}
inline double __uint2double_rn(unsigned x) {
    return x;
}

inline int __float_as_int(float x) {
    return __builtin_bit_cast(int, x);
}
inline unsigned __float_as_uint(float x) {
    return __builtin_bit_cast(unsigned, x);
}
inline float __int_as_float(int x) {
    return __builtin_bit_cast(float, x);
}
inline float __uint_as_float(unsigned x) {
    return __builtin_bit_cast(float, x);
}
inline long long __double_as_longlong(double x) {
    return __builtin_bit_cast(long long, x);
}
inline double __longlong_as_double(long long x) {
    return __builtin_bit_cast(double, x);
}
inline int __double2hiint(double x) {
    return static_cast<int>(__double_as_longlong(x) >> 32);
}
inline int __double2loint(double x) {
    return static_cast<int>(__double_as_longlong(x));
}
inline double __hiloint2double(int high, int low) {
    return __longlong_as_double(static_cast<long long>(high) << 32 | static_cast<unsigned>(low));
}

// These are never fused. Nor is anything else in a translated file.
#ifdef __CUDA__
#define __WARPSIM_UNFUSED _Pragma("clang fp contract(off)")
#else
#define __WARPSIM_UNFUSED
#endif
inline float __fadd_rn(float a, float b) {
    __WARPSIM_UNFUSED
    return a + b;
}
inline float __fsub_rn(float a, float b) {
    __WARPSIM_UNFUSED
    return a - b;
}
inline float __fmul_rn(float a, float b) {
    __WARPSIM_UNFUSED
    return a * b;
}
inline float __fdiv_rn(float a, float b) {
    return a / b;
}
inline float __frcp_rn(float x) {
    return 1.0F / x;
}
inline float __fsqrt_rn(float x) {
    return sqrtf(x);
}
inline float __frsqrt_rn(float x) {
    return static_cast<float>(1.0 / sqrt(static_cast<double>(x)));
}
inline float __fmaf_rn(float a, float b, float c) {
    return fmaf(a, b, c);
}
inline double __dadd_rn(double a, double b) {
    __WARPSIM_UNFUSED
    return a + b;
}
inline double __dsub_rn(double a, double b) {
    __WARPSIM_UNFUSED
    return a - b;
}
inline double __dmul_rn(double a, double b) {
    __WARPSIM_UNFUSED
    return a * b;
}
inline double __ddiv_rn(double a, double b) {
    return a / b;
}
inline double __drcp_rn(double x) {
    return 1.0 / x;
}
inline double __dsqrt_rn(double x) {
    return sqrt(x);
}
inline double __fma_rn(double a, double b, double c) {
    return fma(a, b, c);
}

#undef __WARPSIM_UNFUSED

inline float __saturatef(float x) {
    return x > 0.0F ? (x < 1.0F ? x : 1.0F) : 0.0F;
}
inline float __fdividef(float a, float b) {
    return a / b;
}

__WARPSIM_END_DEVICE
__WARPSIM_BEGIN_BOTH

inline float fdividef(float a, float b) {
    return a / b;
}
inline float rcbrtf(float x) {
    return 1.0F / cbrtf(x);
}
inline float rhypotf(float a, float b) {
    return 1.0F / hypotf(a, b);
}
inline float norm3df(float a, float b, float c) {
    return hypotf(hypotf(a, b), c);
}
inline float rnorm3df(float a, float b, float c) {
    return 1.0F / norm3df(a, b, c);
}
inline float normcdff(float x) {
    return 0.5F * erfcf(-x * 0.70710678F);
}

// Newer C libraries declare some of CUDA's names. These are templates so that they give way.
template <class = void>
float rsqrtf(float x) {
    return 1.0F / sqrtf(x);
}
template <class T>
auto rsqrt(T x) {
    return 1 / sqrt(x);
}
template <class = void>
float sinpif(float x) {
    return x == truncf(x) ? copysignf(0.0F, x)
                          : static_cast<float>(sin(warpsim::pi * fmodf(x, 2.0F)));
}
template <class = void>
float cospif(float x) {
    return fabsf(x - truncf(x)) == 0.5F ? 0.0F
                                        : static_cast<float>(cos(warpsim::pi * fmodf(x, 2.0F)));
}
inline void sincospif(float x, float* sine, float* cosine) {
    *sine = sinpif(x);
    *cosine = cospif(x);
}

__WARPSIM_END_BOTH

// The fast approximations are the accurate functions here. They are macros because glibc declares
// these names without exporting them.
#define __sinf(x) ::sinf(x)
#define __cosf(x) ::cosf(x)
#define __tanf(x) ::tanf(x)
#define __tanhf(x) ::tanhf(x)
#define __sincosf(x, sine, cosine) ::sincosf(x, sine, cosine)
#define __expf(x) ::expf(x)
#define __exp10f(x) ::powf(10.0F, x)
#define __logf(x) ::logf(x)
#define __log2f(x) ::log2f(x)
#define __log10f(x) ::log10f(x)
#define __powf(x, y) ::powf(x, y)
