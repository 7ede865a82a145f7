#pragma once

// cuRAND's default generator, Marsaglia's XORWOW: a shift register of 160 bits, whose newest word
// is added to a counter. Kernels and the host API both draw from it with these functions.

#include <math.h>

#include <warpsim/library_primitives.hpp>
#include <warpsim/vector_types.hpp>

struct curandStateXORWOW {
    unsigned d;                         // The counter.
    unsigned v[warpsim::xorwow_words];  // The register.
    // Normal numbers are made in pairs. The second waits here, and a flag says of which kind it is.
    int boxmuller_flag;
    int boxmuller_flag_double;
    float boxmuller_extra;
    double boxmuller_extra_double;
};

__WARPSIM_BEGIN_BOTH

namespace warpsim::xorwow {

using State = curandStateXORWOW;

inline constexpr unsigned counter_step = 362437;

// Returns the new word.
inline unsigned shift(unsigned (&v)[xorwow_words]) {
    const unsigned oldest = v[0] ^ v[0] >> 2;
    const unsigned newest = v[4];
    v[0] = v[1];
    v[1] = v[2];
    v[2] = v[3];
    v[3] = newest;
    return v[4] = newest ^ newest << 4 ^ oldest ^ oldest << 1;
}

inline unsigned next(State& state) {
    return shift(state.v) + (state.d += counter_step);
}

inline void skip(State& state, unsigned long long sequences, unsigned long long steps) {
    if (sequences == 0 && steps == 0) return;
    unsigned words[] = {state.v[0], state.v[1], state.v[2], state.v[3], state.v[4]};
    __warpsim_skip_random(words, sequences, steps);
    for (int i = 0; i < xorwow_words; ++i) state.v[i] = words[i];
    // A whole sequence is a multiple of 2^32 steps, which brings the counter back to where it was.
    state.d += counter_step * static_cast<unsigned>(steps);
}

// The seed's two words are scrambled, and mixed into the starting values of Marsaglia's paper.
inline void start(State& state, unsigned long long seed, unsigned long long sequence,
                  unsigned long long offset) {
    const unsigned low = (static_cast<unsigned>(seed) ^ 0xaad26b49U) * 1099087573U;
    const unsigned high = (static_cast<unsigned>(seed >> 32) ^ 0xf7dcefddU) * 2591861531U;
    State fresh = {};
    fresh.d = 6615241U + low + high;
    fresh.v[0] = 123456789U + low;
    fresh.v[1] = 362436069U ^ low;
    fresh.v[2] = 521288629U + high;
    fresh.v[3] = 88675123U ^ high;
    fresh.v[4] = 5783321U + low;
    skip(fresh, sequence, offset);
    state = fresh;
}

// Half a unit is added, so that 0 never comes out. Rounding can give 1.
inline float uniform(State& state) {
    return static_cast<float>(next(state)) * 0x1p-32F + 0x1p-33F;
}

inline double uniform_double(State& state) {
    const unsigned long long low = next(state);
    const unsigned long long high = next(state);
    return static_cast<double>(low ^ high << 21) * 0x1p-53 + 0x1p-54;
}

// Box and Muller's method: a point at a random angle and a suitable random distance has two
// independent normal coordinates.
inline float2 normal_pair(State& state) {
    constexpr float angle_unit = 6.2831855F * 0x1p-32F;
    const float radius = sqrtf(-2 * logf(uniform(state)));
    const float angle = fmaf(static_cast<float>(next(state)), angle_unit, angle_unit / 2);
    return {radius * sinf(angle), radius * cosf(angle)};
}

inline double2 normal_pair_double(State& state) {
    const double radius = sqrt(-2 * log(uniform_double(state)));
    const double angle = 2 * M_PI * uniform_double(state);
    return {radius * sin(angle), radius * cos(angle)};
}

enum Spare { no_spare, spare_normal, spare_log_normal };

// Takes the number that is waiting, if it is of the right kind, or else the first of a new pair.
template <class Real, class MakePair>
Real singly(Spare kind, int& flag, Real& spare, MakePair make_pair) {
    if (flag == kind) {
        flag = no_spare;
        return spare;
    }
    const auto pair = make_pair();
    flag = kind;
    spare = pair.y;
    return pair.x;
}

inline float normal(State& state) {
    return singly(spare_normal, state.boxmuller_flag, state.boxmuller_extra,
                  [&] { return normal_pair(state); });
}

inline double normal_double(State& state) {
    return singly(spare_normal, state.boxmuller_flag_double, state.boxmuller_extra_double,
                  [&] { return normal_pair_double(state); });
}

// With a large mean, a Poisson distribution is as good as a normal one.
inline unsigned poisson_from_normal(double mean, double deviations) {
    return static_cast<unsigned>(floor(sqrt(mean) * deviations + mean + 0.5));
}

// Gives a pair of normal numbers another mean and standard deviation.
template <class Pair, class Real>
Pair scaled(Pair pair, Real mean, Real deviation) {
    return {fma(pair.x, deviation, mean), fma(pair.y, deviation, mean)};
}

template <class Pair, class Real>
Pair log_normal(Pair normal, Real mean, Real deviation) {
    const Pair exponents = scaled(normal, mean, deviation);
    return {exp(exponents.x), exp(exponents.y)};
}

}  // namespace warpsim::xorwow

__WARPSIM_END_BOTH
