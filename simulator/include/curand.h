#pragma once

// cuRAND's host API, which fills whole arrays, for its default generator.

// Helper headers test this to learn whether cuRAND has been included.
#define CURAND_H_

extern "C++" {  // A .c file is compiled inside extern "C".

#include <warpsim/curand_generator.hpp>

namespace warpsim {

inline curandStatus no_generator() {
    return __WARPSIM_REFUSE(CURAND_STATUS_NOT_INITIALIZED, "the generator was never made");
}

inline curandStatus odd_count() {
    return __WARPSIM_REFUSE(
        CURAND_STATUS_LENGTH_NOT_MULTIPLE,
        "the count is odd, and these numbers come in pairs\nAllocate and ask for one more.");
}

inline curandStatus not_quasirandom() {
    return __WARPSIM_REFUSE(CURAND_STATUS_TYPE_ERROR, "only a quasirandom generator can do this");
}

}  // namespace warpsim

inline curandStatus curandGetVersion(int* version) {
    *version = CURAND_VERSION;
    return CURAND_STATUS_SUCCESS;
}

inline curandStatus curandCreateGeneratorHost(curandGenerator_t* generator, curandRngType type) {
    if (type != CURAND_RNG_PSEUDO_DEFAULT && type != CURAND_RNG_PSEUDO_XORWOW)
        return CURAND_STATUS_TYPE_ERROR;
    *generator = new curandGenerator_st;
    return CURAND_STATUS_SUCCESS;
}

inline curandStatus curandCreateGenerator(curandGenerator_t* generator, curandRngType type) {
    if (!curandGenerator_st::device_works()) return CURAND_STATUS_INITIALIZATION_FAILED;
    const curandStatus status = curandCreateGeneratorHost(generator, type);
    if (status == CURAND_STATUS_SUCCESS) (*generator)->writes_to_host = false;
    return status;
}

inline curandStatus curandDestroyGenerator(curandGenerator_t generator) {
    if (generator == nullptr) return warpsim::no_generator();
    delete generator;
    return CURAND_STATUS_SUCCESS;
}

inline curandStatus curandSetStream(curandGenerator_t generator, cudaStream_t stream) {
    if (generator == nullptr) return warpsim::no_generator();
    generator->stream = stream;
    return CURAND_STATUS_SUCCESS;
}

// As on a card, a new seed does not take the offset back to 0.
inline curandStatus curandSetPseudoRandomGeneratorSeed(curandGenerator_t generator,
                                                       unsigned long long seed) {
    if (generator == nullptr) return warpsim::no_generator();
    if (seed != generator->seed) generator->has_states = false;
    generator->seed = seed;
    return CURAND_STATUS_SUCCESS;
}

inline curandStatus curandSetGeneratorOffset(curandGenerator_t generator,
                                             unsigned long long offset) {
    if (generator == nullptr) return warpsim::no_generator();
    generator->offset = offset;
    generator->has_states = false;
    return CURAND_STATUS_SUCCESS;
}

inline curandStatus curandSetGeneratorOrdering(curandGenerator_t generator,
                                               curandOrdering ordering) {
    if (generator == nullptr) return warpsim::no_generator();
    const curandOrdering last =
        generator->writes_to_host ? CURAND_ORDERING_PSEUDO_LEGACY : CURAND_ORDERING_PSEUDO_DYNAMIC;
    if (ordering < CURAND_ORDERING_PSEUDO_BEST || ordering > last)
        return __WARPSIM_REFUSE(CURAND_STATUS_OUT_OF_RANGE, "this generator has no such ordering");
    if (ordering != generator->ordering) generator->has_states = false;
    generator->ordering = ordering;
    return CURAND_STATUS_SUCCESS;
}

inline curandStatus curandGenerateSeeds(curandGenerator_t generator) {
    if (generator == nullptr) return warpsim::no_generator();
    if (!generator->writes_to_host && !curandGenerator_st::device_works())
        return CURAND_STATUS_LAUNCH_FAILURE;
    generator->make_states();
    return CURAND_STATUS_SUCCESS;
}

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types.
#define __WARPSIM_SINGLY(name, T, draw)                                                       \
    inline curandStatus name(curandGenerator_t generator, T* output, size_t count) {          \
        if (generator == nullptr) return warpsim::no_generator();                             \
        return generator->generate(output, count,                                             \
                                   [](auto& state) { return warpsim::xorwow::draw(state); }); \
    }
#define __WARPSIM_IN_PAIRS(name, Real, draw, shape)                                              \
    inline curandStatus name(curandGenerator_t generator, Real* output, size_t count, Real mean, \
                             Real deviation) {                                                   \
        if (generator == nullptr) return warpsim::no_generator();                                \
        if (count % 2 != 0) return warpsim::odd_count();                                         \
        return generator->generate(output, count / 2, [&](auto& state) {                         \
            return warpsim::xorwow::shape(warpsim::xorwow::draw(state), mean, deviation);        \
        });                                                                                      \
    }
// NOLINTEND(bugprone-macro-parentheses)
__WARPSIM_SINGLY(curandGenerate, unsigned, next)
__WARPSIM_SINGLY(curandGenerateUniform, float, uniform)
__WARPSIM_SINGLY(curandGenerateUniformDouble, double, uniform_double)
__WARPSIM_IN_PAIRS(curandGenerateNormal, float, normal_pair, scaled)
__WARPSIM_IN_PAIRS(curandGenerateNormalDouble, double, normal_pair_double, scaled)
__WARPSIM_IN_PAIRS(curandGenerateLogNormal, float, normal_pair, log_normal)
__WARPSIM_IN_PAIRS(curandGenerateLogNormalDouble, double, normal_pair_double, log_normal)
#undef __WARPSIM_IN_PAIRS
#undef __WARPSIM_SINGLY

inline curandStatus curandGeneratePoisson(curandGenerator_t generator, unsigned* output,
                                          size_t count, double mean) {
    if (generator == nullptr) return warpsim::no_generator();
    if (!(mean > 0 && mean <= 400000))
        return __WARPSIM_REFUSE(CURAND_STATUS_OUT_OF_RANGE,
                                "the mean must be above 0, and at most 400000");
    if (mean >= warpsim::PoissonTable::mean_limit) {
        return generator->generate(output, count, [&](auto& state) {
            return warpsim::xorwow::poisson_from_normal(mean, warpsim::xorwow::normal(state));
        });
    }
    generator->poisson_table.fill(mean);
    return generator->generate(output, count, [&](auto& state) {
        return generator->poisson_table.count_for(warpsim::xorwow::next(state));
    });
}

// Only quasirandom generators can do these two things, on a card as here.
inline curandStatus curandGenerateLongLong(curandGenerator_t generator,
                                           unsigned long long* /*output*/, size_t /*count*/) {
    return generator == nullptr ? warpsim::no_generator() : warpsim::not_quasirandom();
}
inline curandStatus curandSetQuasiRandomGeneratorDimensions(curandGenerator_t generator,
                                                            unsigned /*dimensions*/) {
    return generator == nullptr ? warpsim::no_generator() : warpsim::not_quasirandom();
}
}
