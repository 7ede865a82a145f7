#pragma once

// What the translator makes of `kernel<<<grid, block>>>(arguments)`:
//
//     __WARPSIM_LAUNCH(kernel)(grid, block)(arguments)

#include <type_traits>
#include <warpsim/primitives.hpp>

namespace warpsim {

struct Launch {
    const char* name = nullptr;
    Site site{};
    const void* kernel = nullptr;  // Null where the arguments choose among overloads or templates.
    dim3 grid;
    dim3 block;
    size_t shared_bytes = 0;
    cudaStream_t stream = nullptr;
    cudaError_t (*interpret)(const Launch& launch) = nullptr;  // Can stand in for the next two.
    void (*run_block)(const void* closure) = nullptr;
    void (*run_thread)(const void* closure) = nullptr;  // The one in threadIdx.
    const void* closure = nullptr;
};

// Checks the launch and runs it to its end. Errors also go to cudaGetLastError.
cudaError_t run(const Launch& launch);

// Ends the running launch with a message and a sticky error.
[[noreturn]] void fail_launch(cudaError_t error, Site site, const char* reason);

// Ends a launch that has done nothing yet, because its blocks are beyond __launch_bounds__.
[[noreturn]] void refuse_block_size();

inline void check_launch_bounds(unsigned most_threads, int /*blocks*/ = 0, int /*cluster*/ = 0) {
    if (blockDim.x * blockDim.y * blockDim.z > most_threads) {
        refuse_block_size();
    }
}

// Whether the caller is a thread of a kernel, and not the host.
bool called_from_kernel();

// The same, for a function that may also be called at compile time.
constexpr bool on_device() {
    return !__builtin_is_constant_evaluated() && called_from_kernel();
}

// This OS thread's dynamic shared memory. It never moves.
void* dynamic_shared_memory();

template <class ArrayReference>
ArrayReference dynamic_shared() {
    return *static_cast<std::remove_reference_t<ArrayReference>*>(dynamic_shared_memory());
}

// Set once a thread of the running block has had to wait. From then on the scheduler hands out the
// block's threads one by one.
extern __thread bool block_is_scheduled;

// Small arguments are copied, so that they can stay in registers across the thread loop.
template <class T>
using Held = std::conditional_t<std::is_trivially_copyable_v<std::decay_t<T>> &&
                                    sizeof(std::decay_t<T>) <= 64,
                                std::decay_t<T>, T&>;

// Runs a block as a plain loop with the kernel inlined, until it ends or a thread has had to wait.
//
// The loop is shaped for the vectoriser. It counts in the global x that nearly every kernel works
// out, so that the kernel's own sum cancels and leaves a signed counter, which cannot wrap. And
// threads that do not synchronise do not depend on each other, which is what ivdep says.
template <class Call, class... Arguments>
__WARPSIM_FLATTEN void thread_loop(const Call call, Arguments... arguments) {
    const unsigned base = blockIdx.x * blockDim.x;
    const int first = static_cast<int>(base);
    const int end = static_cast<int>(base + blockDim.x);
    block_is_scheduled = false;  // Already so, but now the compiler knows.
    for (unsigned z = 0; z < blockDim.z; ++z) {
        threadIdx.z = z;
        for (unsigned y = 0; y < blockDim.y; ++y) {
            threadIdx.y = y;
#ifndef __clang__
#pragma GCC ivdep
#endif
            for (int x = first; x < end; ++x) {
                threadIdx.x = x - base;
                call(arguments...);
                threadIdx.x = 0;  // Makes the store above a dead one, unless the kernel waits.
                if (block_is_scheduled) {
                    return;
                }
            }
        }
    }
}

template <class Call, class... Arguments>
void start(Launch launch, const Call& call, Arguments&... arguments) {
    const auto closure = [&](bool whole_block) {
        if (whole_block) {
            thread_loop<Call, Held<Arguments>...>(call, arguments...);
        } else {
            call(arguments...);
        }
    };
    using Closure = decltype(&closure);
    launch.closure = &closure;
    launch.run_block = [](const void* erased) { (*static_cast<Closure>(erased))(true); };
    launch.run_thread = [](const void* erased) { (*static_cast<Closure>(erased))(false); };
    run(launch);
}

// A launch that lacks only its arguments. Here they choose the kernel, by overloading or deduction.
template <class Call, class Kernel>
struct Configured {
    Launch launch;
    Call call;

    template <class... Arguments>
    void operator()(Arguments&&... arguments) const {
        start(launch, call, arguments...);
    }
};

// Here the kernel is known, so arguments convert once, exactly as in a call: NULL and {1, 2} too.
template <class Call, class... Parameters>
struct Configured<Call, void (*)(Parameters...)> {
    Launch launch;
    Call call;

    // NOLINTNEXTLINE(performance-unnecessary-value-param): the kernel chose these types.
    void operator()(Parameters... arguments) const { start(launch, call, arguments...); }

    // The kernel has default arguments.
    template <class... Arguments>
        requires(sizeof...(Arguments) != sizeof...(Parameters))
    void operator()(Arguments&&... arguments) const {
        start(launch, call, arguments...);
    }
};

// Does not compile for an overloaded name. The tag makes that a soft failure inside a lambda.
template <class Tag, class Kernel>
Kernel* address_of(Tag /*tag*/, Kernel* kernel) {
    return kernel;
}

// A launch that lacks its configuration and its arguments.
template <bool Convert, class Probe, class Call>
auto launcher(const char* name, Site site, Probe probe, Call call) {
    return [=](dim3 grid, dim3 block, size_t shared_bytes = 0, cudaStream_t stream = nullptr) {
        Launch launch{name, site, nullptr, grid, block, shared_bytes, stream};
        if constexpr (std::is_invocable_v<Probe, int>) {
            launch.kernel = reinterpret_cast<const void*>(probe(0));
            return Configured<Call, std::conditional_t<Convert, decltype(probe(0)), void>>{launch,
                                                                                           call};
        } else {
            return Configured<Call, void>{launch, call};
        }
    };
}

}  // namespace warpsim

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are lists and names of templates.
#define __WARPSIM_LAUNCHER(convert, parameters, arguments, ...)                  \
    ::warpsim::launcher<convert>(                                                \
        #__VA_ARGS__, ::warpsim::Site{__FILE__, __LINE__},                       \
        [&](auto __tag) -> decltype(::warpsim::address_of(__tag, __VA_ARGS__)) { \
            return ::warpsim::address_of(__tag, __VA_ARGS__);                    \
        },                                                                       \
        [&] parameters { __VA_ARGS__ arguments; })
// NOLINTEND(bugprone-macro-parentheses)

#define __WARPSIM_LAUNCH(...) __WARPSIM_LAUNCHER(true, (auto&... __all), (__all...), __VA_ARGS__)

// For 0, NULL and {1, 2}, which mean something only in the call itself: the translator puts them
// there.
#define __WARPSIM_LAUNCH_WITH(parameters, arguments, ...) \
    __WARPSIM_LAUNCHER(false, parameters, arguments, __VA_ARGS__)
