#pragma once

// A generator of cuRAND's host API. On a card, 4096 threads with a state each take turns to write
// the output, and a call goes on where the last one stopped. Here the host plays those threads, and
// copies what they make to the device. The arrays are plain ones, since <vector> would add half a
// second to every compilation.

#include <cuda_runtime.h>

#include <warpsim/curand_types.hpp>
#include <warpsim/poisson_table.hpp>
#include <warpsim/xorwow.hpp>

struct curandGenerator_st {
    static constexpr unsigned threads = 4096;

    bool writes_to_host = true;
    cudaStream_t stream = nullptr;
    unsigned long long seed = 0;
    unsigned long long offset = 0;  // Each turn adds one, however many integers it uses.
    curandOrdering ordering = CURAND_ORDERING_PSEUDO_DEFAULT;
    bool has_states = false;
    curandStateXORWOW states[threads];
    warpsim::PoissonTable poisson_table;

    // After a kernel has failed, so does every call that needs the device.
    static bool device_works() {
        size_t free_bytes = 0;
        size_t total_bytes = 0;
        return cudaMemGetInfo(&free_bytes, &total_bytes) == cudaSuccess;
    }

    void make_states() {
        // The seeded ordering saves a card the jumps, by giving each thread a seed of its own.
        const bool seeded = ordering == CURAND_ORDERING_PSEUDO_SEEDED;
        has_states = true;
        for (unsigned thread = 0; thread < threads; ++thread) {
            const unsigned long long turns = offset / threads + (thread < offset % threads ? 1 : 0);
            warpsim::xorwow::start(states[thread], seeded ? seed + 3133713ULL * thread : seed,
                                   seeded ? 0 : thread, turns);
        }
    }

    // `draw` makes the result of one turn from a state: a number, or a pair of them.
    template <class Draw>
    curandStatus generate(void* output, size_t turns, Draw draw) {
        if (turns == 0) return CURAND_STATUS_SUCCESS;
        if (!writes_to_host && !device_works()) return CURAND_STATUS_LAUNCH_FAILURE;
        if (!has_states) make_states();
        using Result = decltype(draw(states[0]));
        constexpr size_t most = sizeof batch_ / sizeof(Result);
        for (size_t done = 0; done < turns; done += most) {
            const size_t count = turns - done < most ? turns - done : most;
            for (size_t i = 0; i < count; ++i) {
                const Result result = draw(states[offset++ % threads]);
                __builtin_memcpy(batch_ + i * sizeof result, &result, sizeof result);
            }
            const curandStatus status =
                deliver(static_cast<char*>(output) + done * sizeof(Result), count * sizeof(Result));
            if (status != CURAND_STATUS_SUCCESS) return status;
        }
        return CURAND_STATUS_SUCCESS;
    }

private:
    curandStatus deliver(void* to, size_t bytes) const {
        if (writes_to_host) {
            __builtin_memcpy(to, batch_, bytes);
            return CURAND_STATUS_SUCCESS;
        }
        cudaPointerAttributes place = {};
        cudaPointerGetAttributes(&place, to);
        if (place.type == cudaMemoryTypeUnregistered) {
            return __WARPSIM_REFUSE(CURAND_STATUS_LAUNCH_FAILURE,
                                    "its output is not device memory\nUse cudaMalloc, or make the "
                                    "generator with curandCreateGeneratorHost.");
        }
        return cudaMemcpyAsync(to, batch_, bytes, cudaMemcpyDefault, stream) == cudaSuccess
                   ? CURAND_STATUS_SUCCESS
                   : CURAND_STATUS_LAUNCH_FAILURE;
    }

    char batch_[1 << 20];
};
