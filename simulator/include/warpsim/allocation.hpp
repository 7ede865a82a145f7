#pragma once

// `new`, `delete` and `printf` under clang's CUDA front end. This is a file of its own because it
// cannot be precompiled: a precompiled header takes the host's operators and the device's for the
// same, and keeps only one of each. So the host's are declared again here too.

#include <new>
#include <warpsim/primitives.hpp>

#define __WARPSIM_ON_HOST(make, destroy)                     \
    void* operator make(size_t);                             \
    void* operator make(size_t, std::align_val_t);           \
    void operator destroy(void*) noexcept;                   \
    void operator destroy(void*, size_t) noexcept;           \
    void operator destroy(void*, std::align_val_t) noexcept; \
    void operator destroy(void*, size_t, std::align_val_t) noexcept;
__WARPSIM_ON_HOST(new, delete)
__WARPSIM_ON_HOST(new[], delete[])
#undef __WARPSIM_ON_HOST

__WARPSIM_BEGIN_DEVICE

extern "C" int printf(const char* format, ...);

#define __WARPSIM_ON_DEVICE(make, destroy)                         \
    inline void* operator make(size_t bytes) {                     \
        return __warpsim_malloc(bytes);                            \
    }                                                              \
    inline void* operator make(size_t, void* place) noexcept {     \
        return place;                                              \
    }                                                              \
    inline void operator destroy(void* address) noexcept {         \
        __warpsim_free(address);                                   \
    }                                                              \
    inline void operator destroy(void* address, size_t) noexcept { \
        __warpsim_free(address);                                   \
    }                                                              \
    inline void operator destroy(void*, void*) noexcept {}
__WARPSIM_ON_DEVICE(new, delete)
__WARPSIM_ON_DEVICE(new[], delete[])
#undef __WARPSIM_ON_DEVICE

__WARPSIM_END_DEVICE
