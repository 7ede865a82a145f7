#pragma once

// What an editor's clangd reads ahead of a .cu file, in place of a CUDA toolkit. No compiler does.
//
// clangd precompiles its headers. That merges a device function with a host function of the same
// parameters, and keeps only one. So those that allocation.hpp and front_end.hpp give a kernel are
// declared here in other ways.

// clang's own <new> adds the device's operators, unless it is read before __device__ is defined.
#include <new>
#define __CLANG_CUDA_WRAPPERS_NEW

#include <warpsim/device.hpp>

// The device's operators are the ones that are kept. Unless the host may use them too, clangd
// crashes at the host's first `delete`. A compiler would object to these lines; clangd shows no
// error.
#pragma clang attribute push(__attribute__((host)), apply_to = function)
__device__ void* operator new(size_t);
__device__ void* operator new[](size_t);
__device__ void operator delete(void*) noexcept;
__device__ void operator delete[](void*) noexcept;
__device__ void operator delete(void*, size_t) noexcept;
__device__ void operator delete[](void*, size_t) noexcept;
#pragma clang attribute pop

template <class... Values>
__device__ int printf(const char* format, Values... values);

#undef __assert_fail
#define __assert_fail __warpsim_assert_fails
__host__ __device__ __attribute__((noreturn)) void __assert_fail(const char*, const char*, int,
                                                                 const char*);
