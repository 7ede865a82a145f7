#pragma once

// Intrinsics that work on the four bytes or the two halves of a word at once.

#include <warpsim/integer.hpp>

__WARPSIM_BEGIN_DEVICE

namespace warpsim {

template <class T, class Operation>
unsigned per_element(unsigned a, unsigned b, Operation operation) {
    constexpr unsigned bits = 8 * sizeof(T);
    unsigned result = 0;
    for (unsigned i = 0; i < 32 / bits; ++i) {
        const unsigned value = operation(element<T>(a, i), element<T>(b, i));
        result |= (value & ((1U << bits) - 1)) << bits * i;
    }
    return result;
}

template <class T>
int saturate(int value) {
    constexpr int count = 1 << 8 * sizeof(T);
    constexpr int lowest = std::is_signed_v<T> ? -count / 2 : 0;
    return min(max(value, lowest), lowest + count - 1);
}

template <class T>
unsigned sum_of_distances(unsigned a, unsigned b) {
    unsigned sum = 0;
    for (unsigned i = 0; i < 4 / sizeof(T); ++i) {
        sum = __sad(element<T>(a, i), element<T>(b, i), sum);
    }
    return sum;
}

}  // namespace warpsim

// Defines name4 and name2. The formula sees the elements x and y, and their type T.
// NOLINTBEGIN(bugprone-macro-parentheses): one argument is a type.
#define __WARPSIM_PACKED(name, Element, formula)                                    \
    inline unsigned name(unsigned a, unsigned b) {                                  \
        using T = Element;                                                          \
        return warpsim::per_element<T>(a, b, [](int x, int y) { return formula; }); \
    }
#define __WARPSIM_SIMD(name, sign, formula)       \
    __WARPSIM_PACKED(name##4, sign char, formula) \
    __WARPSIM_PACKED(name##2, sign short, formula)
// NOLINTEND(bugprone-macro-parentheses)
#define __WARPSIM_SIMD_BOTH(name, formula)   \
    __WARPSIM_SIMD(name##s, signed, formula) \
    __WARPSIM_SIMD(name##u, unsigned, formula)

__WARPSIM_SIMD(__vadd, unsigned, x + y)
__WARPSIM_SIMD(__vsub, unsigned, x - y)
__WARPSIM_SIMD(__vaddus, unsigned, warpsim::saturate<T>(x + y))
__WARPSIM_SIMD(__vaddss, signed, warpsim::saturate<T>(x + y))
__WARPSIM_SIMD(__vsubus, unsigned, warpsim::saturate<T>(x - y))
__WARPSIM_SIMD(__vsubss, signed, warpsim::saturate<T>(x - y))
__WARPSIM_SIMD(__vhaddu, unsigned, (x + y) >> 1)
__WARPSIM_SIMD(__vcmpeq, unsigned, x == y ? -1 : 0)
__WARPSIM_SIMD(__vcmpne, unsigned, x != y ? -1 : 0)
__WARPSIM_SIMD(__vseteq, unsigned, x == y)
__WARPSIM_SIMD(__vsetne, unsigned, x != y)
__WARPSIM_SIMD_BOTH(__vmin, min(x, y))
__WARPSIM_SIMD_BOTH(__vmax, max(x, y))
__WARPSIM_SIMD_BOTH(__vavg, (x + y + (x + y >= 0)) >> 1)
__WARPSIM_SIMD_BOTH(__vabsdiff, max(x, y) - min(x, y))
__WARPSIM_SIMD_BOTH(__vcmpgt, x > y ? -1 : 0)
__WARPSIM_SIMD_BOTH(__vcmpge, x >= y ? -1 : 0)
__WARPSIM_SIMD_BOTH(__vcmplt, x < y ? -1 : 0)
__WARPSIM_SIMD_BOTH(__vcmple, x <= y ? -1 : 0)
__WARPSIM_SIMD_BOTH(__vsetgt, x > y)
__WARPSIM_SIMD_BOTH(__vsetge, x >= y)
__WARPSIM_SIMD_BOTH(__vsetlt, x < y)
__WARPSIM_SIMD_BOTH(__vsetle, x <= y)
#undef __WARPSIM_SIMD_BOTH
#undef __WARPSIM_SIMD
#undef __WARPSIM_PACKED

inline unsigned __vneg4(unsigned a) {
    return __vsub4(0, a);
}
inline unsigned __vneg2(unsigned a) {
    return __vsub2(0, a);
}
inline unsigned __vnegss4(unsigned a) {
    return __vsubss4(0, a);
}
inline unsigned __vnegss2(unsigned a) {
    return __vsubss2(0, a);
}
inline unsigned __vabs4(unsigned a) {
    return __vabsdiffs4(a, 0);
}
inline unsigned __vabs2(unsigned a) {
    return __vabsdiffs2(a, 0);
}
inline unsigned __vabsss4(unsigned a) {
    return __vmaxs4(a, __vnegss4(a));
}
inline unsigned __vabsss2(unsigned a) {
    return __vmaxs2(a, __vnegss2(a));
}
inline unsigned __vsadu4(unsigned a, unsigned b) {
    return warpsim::sum_of_distances<unsigned char>(a, b);
}
inline unsigned __vsads4(unsigned a, unsigned b) {
    return warpsim::sum_of_distances<signed char>(a, b);
}
inline unsigned __vsadu2(unsigned a, unsigned b) {
    return warpsim::sum_of_distances<unsigned short>(a, b);
}
inline unsigned __vsads2(unsigned a, unsigned b) {
    return warpsim::sum_of_distances<short>(a, b);
}

// The three-way (DPX) instructions, for one choice of min or max.
#define __WARPSIM_DPX(pick)                                                     \
    inline int __vi##pick##3_s32(int a, int b, int c) {                         \
        return pick(pick(a, b), c);                                             \
    }                                                                           \
    inline unsigned __vi##pick##3_u32(unsigned a, unsigned b, unsigned c) {     \
        return pick(pick(a, b), c);                                             \
    }                                                                           \
    inline unsigned __vi##pick##3_s16x2(unsigned a, unsigned b, unsigned c) {   \
        return __v##pick##s2(__v##pick##s2(a, b), c);                           \
    }                                                                           \
    inline unsigned __vi##pick##3_u16x2(unsigned a, unsigned b, unsigned c) {   \
        return __v##pick##u2(__v##pick##u2(a, b), c);                           \
    }                                                                           \
    inline int __viadd##pick##_s32(int a, int b, int c) {                       \
        return pick(static_cast<int>(0U + a + b), c);                           \
    }                                                                           \
    inline unsigned __viadd##pick##_u32(unsigned a, unsigned b, unsigned c) {   \
        return pick(a + b, c);                                                  \
    }                                                                           \
    inline unsigned __viadd##pick##_s16x2(unsigned a, unsigned b, unsigned c) { \
        return __v##pick##s2(__vadd2(a, b), c);                                 \
    }                                                                           \
    inline unsigned __viadd##pick##_u16x2(unsigned a, unsigned b, unsigned c) { \
        return __v##pick##u2(__vadd2(a, b), c);                                 \
    }
__WARPSIM_DPX(min)
__WARPSIM_DPX(max)
#undef __WARPSIM_DPX

__WARPSIM_END_DEVICE
