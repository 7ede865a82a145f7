#pragma once

// cuRAND's device API, for its default generator. Each thread keeps a state of its own.

#include <curand.h>

#include <warpsim/xorwow.hpp>

using curandStateXORWOW_t = curandStateXORWOW;
using curandState_t = curandStateXORWOW;
using curandState = curandStateXORWOW;

extern "C++" {  // A .c file is compiled inside extern "C".

// A program that wants these functions on the host too defines cuRAND's macro QUALIFIERS.
#ifdef QUALIFIERS
__WARPSIM_BEGIN_BOTH
#else
__WARPSIM_BEGIN_DEVICE
#endif

namespace warpsim::xorwow {

// Knuth's method counts how many uniform factors it takes to bring e^mean down to 1.
inline unsigned poisson_by_counting(curandState& state, float mean) {
    unsigned count = 0;
    for (float rest = expf(mean) * uniform(state); rest > 1; rest *= uniform(state)) ++count;
    return count;
}

// Draws from a curve that is close to the distribution and easy to invert, and throws away the
// draws by which it is too high. The curve's constants are cuRAND's, so that the counts agree.
inline unsigned poisson_by_rejection(curandState& state, float mean) {
    const float slope = 1.4324803F / sqrtf(mean - 0.12400979F) + 0.00025361075F;
    const float lag = 0.21096735F / sqrtf(mean - 1.9738116F) + 0.94201734F;
    const auto share_below = [&](float count) {
        const float root = 1 + expf(fmaf(slope, mean - count, -lag));
        return 1 / (root * root);
    };
    while (true) {
        const float count = floorf(mean - (lag + logf(1 / sqrtf(uniform(state)) - 1)) / slope);
        const float roof = 1.3F * (share_below(count + 1) - share_below(count));
        const float log_chance =
            fmaf(count, logf(mean), -mean) - static_cast<float>(lgamma(count + 1.0));
        if (uniform(state) * roof < expf(log_chance) && roof >= 1e-20F)
            return static_cast<unsigned>(count);
    }
}

}  // namespace warpsim::xorwow

inline void curand_init(unsigned long long seed, unsigned long long sequence,
                        unsigned long long offset, curandState* state) {
    warpsim::xorwow::start(*state, seed, sequence, offset);
}
inline void skipahead(unsigned long long steps, curandState* state) {
    warpsim::xorwow::skip(*state, 0, steps);
}
inline void skipahead_sequence(unsigned long long sequences, curandState* state) {
    warpsim::xorwow::skip(*state, sequences, 0);
}

inline unsigned curand(curandState* state) {
    return warpsim::xorwow::next(*state);
}

// The functions that come in both precisions. Those for doubles end in `suffix`.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types.
#define __WARPSIM_DISTRIBUTIONS(Real, suffix)                                                  \
    inline Real curand_uniform##suffix(curandState* state) {                                   \
        return warpsim::xorwow::uniform##suffix(*state);                                       \
    }                                                                                          \
    inline Real##2 curand_normal2##suffix(curandState* state) {                                \
        return warpsim::xorwow::normal_pair##suffix(*state);                                   \
    }                                                                                          \
    inline Real##2 curand_log_normal2##suffix(curandState* state, Real mean, Real deviation) { \
        return warpsim::xorwow::log_normal(curand_normal2##suffix(state), mean, deviation);    \
    }                                                                                          \
    inline Real curand_normal##suffix(curandState* state) {                                    \
        return warpsim::xorwow::normal##suffix(*state);                                        \
    }                                                                                          \
    inline Real curand_log_normal##suffix(curandState* state, Real mean, Real deviation) {     \
        return warpsim::xorwow::singly(                                                        \
            warpsim::xorwow::spare_log_normal, state->boxmuller_flag##suffix,                  \
            state->boxmuller_extra##suffix,                                                    \
            [&] { return curand_log_normal2##suffix(state, mean, deviation); });               \
    }
// NOLINTEND(bugprone-macro-parentheses)
__WARPSIM_DISTRIBUTIONS(float, )
__WARPSIM_DISTRIBUTIONS(double, _double)
#undef __WARPSIM_DISTRIBUTIONS

inline unsigned curand_poisson(curandState* state, double mean) {
    if (mean < 64) return warpsim::xorwow::poisson_by_counting(*state, static_cast<float>(mean));
    if (mean <= 4000)
        return warpsim::xorwow::poisson_by_rejection(*state, static_cast<float>(mean));
    return warpsim::xorwow::poisson_from_normal(mean, curand_normal_double(state));
}

#ifdef QUALIFIERS
__WARPSIM_END_BOTH
#else
__WARPSIM_END_DEVICE
#endif
}
