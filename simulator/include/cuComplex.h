#pragma once

// Complex numbers as pairs: x is the real part and y the imaginary one.

#include <cuda_runtime.h>
#include <math.h>

using cuFloatComplex = float2;
using cuDoubleComplex = double2;
using cuComplex = cuFloatComplex;

__WARPSIM_BEGIN_BOTH

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types.
#define __WARPSIM_COMPLEX(Complex, Real, f)                                 \
    inline Complex make_##Complex(Real real, Real imaginary) {              \
        return {real, imaginary};                                           \
    }                                                                       \
    inline Real cuCreal##f(Complex a) {                                     \
        return a.x;                                                         \
    }                                                                       \
    inline Real cuCimag##f(Complex a) {                                     \
        return a.y;                                                         \
    }                                                                       \
    inline Real cuCabs##f(Complex a) {                                      \
        return hypot##f(a.x, a.y);                                          \
    }                                                                       \
    inline Complex cuConj##f(Complex a) {                                   \
        return {a.x, -a.y};                                                 \
    }                                                                       \
    inline Complex cuCadd##f(Complex a, Complex b) {                        \
        return {a.x + b.x, a.y + b.y};                                      \
    }                                                                       \
    inline Complex cuCsub##f(Complex a, Complex b) {                        \
        return {a.x - b.x, a.y - b.y};                                      \
    }                                                                       \
    inline Complex cuCmul##f(Complex a, Complex b) {                        \
        return {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x};              \
    }                                                                       \
    inline Complex cuCfma##f(Complex a, Complex b, Complex c) {             \
        return cuCadd##f(cuCmul##f(a, b), c);                               \
    }                                                                       \
    inline Complex cuCdiv##f(Complex a, Complex b) {                        \
        const Real length = cuCabs##f(b); /* Its square might overflow. */  \
        const Complex turned = cuCmul##f(a, {b.x / length, -b.y / length}); \
        return {turned.x / length, turned.y / length};                      \
    }
// NOLINTEND(bugprone-macro-parentheses)
__WARPSIM_COMPLEX(cuFloatComplex, float, f)
__WARPSIM_COMPLEX(cuDoubleComplex, double, )
#undef __WARPSIM_COMPLEX

inline cuComplex make_cuComplex(float real, float imaginary) {
    return {real, imaginary};
}
inline cuDoubleComplex cuComplexFloatToDouble(cuFloatComplex a) {
    return {a.x, a.y};
}
inline cuFloatComplex cuComplexDoubleToFloat(cuDoubleComplex a) {
    return {static_cast<float>(a.x), static_cast<float>(a.y)};
}

__WARPSIM_END_BOTH
