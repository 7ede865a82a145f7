#pragma once

// Atomics, fences, and loads and stores with cache hints.

#include <type_traits>
#include <warpsim/primitives.hpp>

__WARPSIM_BEGIN_DEVICE

namespace warpsim {

template <class T, class... Allowed>
concept OneOf = (std::is_same_v<T, Allowed> || ...);

template <class T>
using Same = std::type_identity_t<T>;

// The sum of two halves, or of two pairs of them.
template <class Bits>
Bits sum_of_halves(Bits a, Bits b) {
    Bits sums = 0;
    for (unsigned at = 0; at < 8 * sizeof(Bits); at += 16) {
        const double sum = __warpsim_from_half(a >> at) + __warpsim_from_half(b >> at);
        sums |= Bits{__warpsim_to_half(sum, Rounding::nearest)} << at;
    }
    return sums;
}

// What an atomic leaves in memory. Bits is the unsigned integer of the right size.
template <class Bits>
Bits atomic_result(AtomicOp op, Bits old, Bits value, Bits expected) {
    using Signed = std::make_signed_t<Bits>;
    using Real = std::conditional_t<sizeof(Bits) == 8, double, float>;
    switch (op) {
        case AtomicOp::add:
            return old + value;
        case AtomicOp::add_real:
            return to_word(from_word<Real>(old) + from_word<Real>(value));
        case AtomicOp::add_halves:
            return sum_of_halves(old, value);
        case AtomicOp::exchange:
            return value;
        case AtomicOp::compare_and_swap:
            return old == expected ? value : old;
        case AtomicOp::min:
            return value < old ? value : old;
        case AtomicOp::max:
            return value > old ? value : old;
        case AtomicOp::min_signed:
            return Signed(value) < Signed(old) ? value : old;
        case AtomicOp::max_signed:
            return Signed(value) > Signed(old) ? value : old;
        case AtomicOp::bit_and:
            return old & value;
        case AtomicOp::bit_or:
            return old | value;
        case AtomicOp::bit_xor:
            return old ^ value;
        case AtomicOp::increment:
            return old >= value ? 0 : old + 1;
        default:
            return old == 0 || old > value ? value : old - 1;
    }
}

// Compiled blocks run on several cores at once, so their atomics are the host's real ones.
template <class Bits>
Bits host_atomic(void* address, AtomicOp op, Bits value, Bits expected) {
    Bits* place = static_cast<Bits*>(address);
    if (op == AtomicOp::add) return __atomic_fetch_add(place, value, __ATOMIC_ACQ_REL);
    Bits old = __atomic_load_n(place, __ATOMIC_RELAXED);
    while (!__atomic_compare_exchange_n(place, &old, atomic_result(op, old, value, expected), true,
                                        __ATOMIC_ACQ_REL, __ATOMIC_RELAXED)) {
    }
    return old;
}

template <class T>
T atomic(T* address, AtomicOp op, Same<T> value, Same<T> expected = 0) {
#ifdef __CUDA__
    return from_word<T>(
        __warpsim_atomic(address, op, sizeof(T), to_word(value), to_word(expected)));
#else
    using Bits = std::conditional_t<sizeof(T) == 8, Word,
                                    std::conditional_t<sizeof(T) == 4, unsigned, unsigned short> >;
    return from_word<T>(host_atomic<Bits>(address, op, to_word(value), to_word(expected)));
#endif
}

}  // namespace warpsim

// The types are those that CUDA has overloads for. `long` and `size_t` are not among them.
#define __WARPSIM_ATOMIC(name, op, operand, ...)      \
    template <warpsim::OneOf<__VA_ARGS__> T>          \
    T name(T* address, warpsim::Same<T> value) {      \
        using enum warpsim::AtomicOp;                 \
        return warpsim::atomic(address, op, operand); \
    }
__WARPSIM_ATOMIC(atomicAdd, std::is_integral_v<T> ? add : add_real, value, int, unsigned,
                 unsigned long long, float, double)
__WARPSIM_ATOMIC(atomicSub, add, 0U - value, int, unsigned)
__WARPSIM_ATOMIC(atomicExch, exchange, value, int, unsigned, unsigned long long, float)
__WARPSIM_ATOMIC(atomicMin, std::is_signed_v<T> ? min_signed : min, value, int, unsigned, long long,
                 unsigned long long)
__WARPSIM_ATOMIC(atomicMax, std::is_signed_v<T> ? max_signed : max, value, int, unsigned, long long,
                 unsigned long long)
__WARPSIM_ATOMIC(atomicAnd, bit_and, value, int, unsigned, long long, unsigned long long)
__WARPSIM_ATOMIC(atomicOr, bit_or, value, int, unsigned, long long, unsigned long long)
__WARPSIM_ATOMIC(atomicXor, bit_xor, value, int, unsigned, long long, unsigned long long)
__WARPSIM_ATOMIC(atomicInc, increment, value, unsigned)
__WARPSIM_ATOMIC(atomicDec, decrement, value, unsigned)
#undef __WARPSIM_ATOMIC

template <warpsim::OneOf<int, unsigned, unsigned long long, unsigned short> T>
T atomicCAS(T* address, warpsim::Same<T> expected, warpsim::Same<T> value) {
    return warpsim::atomic(address, warpsim::AtomicOp::compare_and_swap, value, expected);
}

#define __WARPSIM_SCOPES(name)                   \
    template <class... Arguments>                \
    auto name##_block(Arguments... arguments) {  \
        return name(arguments...);               \
    }                                            \
    template <class... Arguments>                \
    auto name##_system(Arguments... arguments) { \
        return name(arguments...);               \
    }
__WARPSIM_SCOPES(atomicAdd)
__WARPSIM_SCOPES(atomicSub)
__WARPSIM_SCOPES(atomicExch)
__WARPSIM_SCOPES(atomicCAS)
__WARPSIM_SCOPES(atomicMin)
__WARPSIM_SCOPES(atomicMax)
__WARPSIM_SCOPES(atomicAnd)
__WARPSIM_SCOPES(atomicOr)
__WARPSIM_SCOPES(atomicXor)
__WARPSIM_SCOPES(atomicInc)
__WARPSIM_SCOPES(atomicDec)
#undef __WARPSIM_SCOPES

// The signal fence stops the optimiser from moving accesses past the call.
inline void __threadfence_block() {
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
    __warpsim_fence(0);
}
inline void __threadfence() {
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
    __warpsim_fence(1);
}
inline void __threadfence_system() {
    __threadfence();
}

#define __WARPSIM_LOAD(name)   \
    template <class T>         \
    T name(const T* address) { \
        return *address;       \
    }
__WARPSIM_LOAD(__ldg)
__WARPSIM_LOAD(__ldca)
__WARPSIM_LOAD(__ldcg)
__WARPSIM_LOAD(__ldcs)
__WARPSIM_LOAD(__ldlu)
#undef __WARPSIM_LOAD

// "Volatile": the value is fetched again each time.
template <class T>
T __ldcv(const T* address) {
    if constexpr (std::is_scalar_v<T>) return *static_cast<const volatile T*>(address);
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
    return *address;
}

#define __WARPSIM_STORE(name)                       \
    template <class T>                              \
    void name(T* address, warpsim::Same<T> value) { \
        *address = value;                           \
    }
__WARPSIM_STORE(__stwb)
__WARPSIM_STORE(__stcg)
__WARPSIM_STORE(__stcs)
__WARPSIM_STORE(__stwt)
#undef __WARPSIM_STORE

__WARPSIM_END_DEVICE
