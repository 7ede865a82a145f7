#pragma once

// Integer intrinsics, and min and max.

#include <type_traits>
#include <warpsim/vector_types.hpp>

__WARPSIM_BEGIN_BOTH

namespace warpsim {

// For min and max: whether x loses because it is a NaN, or by the sign of a zero.
template <class T>
bool gives_way(T x, T y, T negative) {
    if constexpr (std::is_floating_point_v<T>) {
        return __builtin_isnan(x) || (x == y && __builtin_signbit(negative));
    }
    return false;
}

inline unsigned long long join(unsigned high, unsigned low) {
    return static_cast<unsigned long long>(high) << 32 | low;
}

// Element `index` of a word that is packed with values of type T.
template <class T>
int element(unsigned word, unsigned index) {
    return static_cast<T>(word >> (8 * sizeof(T) * index));
}

// c plus the dot product of a's elements with b's bytes from `first` on.
template <class First, class Second>
unsigned dot(unsigned a, unsigned b, unsigned first, unsigned c) {
    for (unsigned i = 0; i < 4 / sizeof(First); ++i) {
        c += element<First>(a, i) * element<Second>(b, first + i);
    }
    return c;
}

}  // namespace warpsim

// These are no templates, so that they win over std::min and std::max under `using namespace std`.
// Mixed arguments convert as in arithmetic: min(-1, 1u) compares unsigned values. A NaN loses.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types.
#define __WARPSIM_MIN_MAX(First, Second, Result)             \
    inline Result min(First a, Second b) {                   \
        const Result x = a, y = b;                           \
        return y < x || warpsim::gives_way(x, y, y) ? y : x; \
    }                                                        \
    inline Result max(First a, Second b) {                   \
        const Result x = a, y = b;                           \
        return y > x || warpsim::gives_way(x, y, x) ? y : x; \
    }
#define __WARPSIM_PAIRS(Narrow, Wide)         \
    __WARPSIM_MIN_MAX(Narrow, Narrow, Narrow) \
    __WARPSIM_MIN_MAX(Narrow, Wide, Wide)     \
    __WARPSIM_MIN_MAX(Wide, Narrow, Wide)     \
    __WARPSIM_MIN_MAX(Wide, Wide, Wide)
// NOLINTEND(bugprone-macro-parentheses)
__WARPSIM_PAIRS(int, unsigned)
__WARPSIM_PAIRS(long, unsigned long)
__WARPSIM_PAIRS(long long, unsigned long long)
__WARPSIM_PAIRS(float, double)
#undef __WARPSIM_PAIRS
#undef __WARPSIM_MIN_MAX

inline unsigned umin(unsigned a, unsigned b) {
    return min(a, b);
}
inline unsigned umax(unsigned a, unsigned b) {
    return max(a, b);
}
inline long long llmin(long long a, long long b) {
    return min(a, b);
}
inline long long llmax(long long a, long long b) {
    return max(a, b);
}
inline unsigned long long ullmin(unsigned long long a, unsigned long long b) {
    return min(a, b);
}
inline unsigned long long ullmax(unsigned long long a, unsigned long long b) {
    return max(a, b);
}

__WARPSIM_END_BOTH
__WARPSIM_BEGIN_DEVICE

inline int __popc(unsigned x) {
    return __builtin_popcount(x);
}
inline int __popcll(unsigned long long x) {
    return __builtin_popcountll(x);
}
inline int __ffs(int x) {
    return __builtin_ffs(x);
}
inline int __ffsll(long long x) {
    return __builtin_ffsll(x);
}
inline int __clz(int x) {
    return x == 0 ? 32 : __builtin_clz(x);
}
inline int __clzll(long long x) {
    return x == 0 ? 64 : __builtin_clzll(x);
}

inline unsigned __brev(unsigned x) {
    x = (x & 0x55555555U) << 1 | (x >> 1 & 0x55555555U);
    x = (x & 0x33333333U) << 2 | (x >> 2 & 0x33333333U);
    x = (x & 0x0f0f0f0fU) << 4 | (x >> 4 & 0x0f0f0f0fU);
    return __builtin_bswap32(x);
}
inline unsigned long long __brevll(unsigned long long x) {
    return warpsim::join(__brev(x), __brev(x >> 32));
}

#define __nv_bswap16 __builtin_bswap16
#define __nv_bswap32 __builtin_bswap32
#define __nv_bswap64 __builtin_bswap64

// The place of the offset-th set bit, counting up or down from `base`; all ones if there is none.
template <class = void>
unsigned __fns(unsigned mask, unsigned base, int offset) {
    if (offset == 0) return base < 32 && (mask >> base & 1) != 0 ? base : ~0U;
    const int step = offset > 0 ? 1 : -1;
    for (unsigned bit = base; bit < 32; bit += step) {
        if ((mask >> bit & 1) != 0) offset -= step;
        if (offset == 0) return bit;
    }
    return ~0U;
}

inline unsigned __byte_perm(unsigned x, unsigned y, unsigned selector) {
    const unsigned long long bytes = warpsim::join(y, x);
    unsigned result = 0;
    for (int i = 0; i < 4; ++i) {
        result |= (bytes >> 8 * (selector >> 4 * i & 7) & 0xff) << 8 * i;
    }
    return result;
}

inline unsigned __funnelshift_l(unsigned low, unsigned high, unsigned shift) {
    return warpsim::join(high, low) << (shift & 31) >> 32;
}
inline unsigned __funnelshift_lc(unsigned low, unsigned high, unsigned shift) {
    return warpsim::join(high, low) << min(shift, 32U) >> 32;
}
inline unsigned __funnelshift_r(unsigned low, unsigned high, unsigned shift) {
    return warpsim::join(high, low) >> (shift & 31);
}
inline unsigned __funnelshift_rc(unsigned low, unsigned high, unsigned shift) {
    return warpsim::join(high, low) >> min(shift, 32U);
}

inline int __mulhi(int a, int b) {
    return static_cast<long long>(a) * b >> 32;
}
inline unsigned __umulhi(unsigned a, unsigned b) {
    return static_cast<unsigned long long>(a) * b >> 32;
}
inline long long __mul64hi(long long a, long long b) {
    return static_cast<__int128_t>(a) * b >> 64;
}
inline unsigned long long __umul64hi(unsigned long long a, unsigned long long b) {
    return static_cast<__uint128_t>(a) * b >> 64;
}
inline int __mul24(int a, int b) {
    return static_cast<long long>(a << 8 >> 8) * (b << 8 >> 8);
}
inline unsigned __umul24(unsigned a, unsigned b) {
    return (a & 0xffffff) * (b & 0xffffff);
}

inline int __hadd(int a, int b) {
    return (static_cast<long long>(a) + b) >> 1;
}
inline int __rhadd(int a, int b) {
    return (static_cast<long long>(a) + b + 1) >> 1;
}
inline unsigned __uhadd(unsigned a, unsigned b) {
    return (static_cast<long long>(a) + b) >> 1;
}
inline unsigned __urhadd(unsigned a, unsigned b) {
    return (static_cast<long long>(a) + b + 1) >> 1;
}
inline unsigned __sad(int a, int b, unsigned c) {
    return c + max(a, b) - min(a, b);
}
inline unsigned __usad(unsigned a, unsigned b, unsigned c) {
    return c + max(a, b) - min(a, b);
}

inline int __dp4a(int a, int b, int c) {
    return warpsim::dot<signed char, signed char>(a, b, 0, c);
}
inline unsigned __dp4a(unsigned a, unsigned b, unsigned c) {
    return warpsim::dot<unsigned char, unsigned char>(a, b, 0, c);
}
inline int __dp2a_lo(int a, int b, int c) {
    return warpsim::dot<short, signed char>(a, b, 0, c);
}
inline int __dp2a_hi(int a, int b, int c) {
    return warpsim::dot<short, signed char>(a, b, 2, c);
}
inline unsigned __dp2a_lo(unsigned a, unsigned b, unsigned c) {
    return warpsim::dot<unsigned short, unsigned char>(a, b, 0, c);
}
inline unsigned __dp2a_hi(unsigned a, unsigned b, unsigned c) {
    return warpsim::dot<unsigned short, unsigned char>(a, b, 2, c);
}

// The same products for vector types, whose bits are the packed word.
#define __WARPSIM_VECTOR_DOT(name, First, Second, T)                        \
    inline T name(First a, Second b, T c) {                                 \
        return name(__builtin_bit_cast(T, a), __builtin_bit_cast(T, b), c); \
    }
__WARPSIM_VECTOR_DOT(__dp4a, char4, char4, int)
__WARPSIM_VECTOR_DOT(__dp4a, uchar4, uchar4, unsigned)
__WARPSIM_VECTOR_DOT(__dp2a_lo, short2, char4, int)
__WARPSIM_VECTOR_DOT(__dp2a_hi, short2, char4, int)
__WARPSIM_VECTOR_DOT(__dp2a_lo, ushort2, uchar4, unsigned)
__WARPSIM_VECTOR_DOT(__dp2a_hi, ushort2, uchar4, unsigned)
#undef __WARPSIM_VECTOR_DOT

__WARPSIM_END_DEVICE
