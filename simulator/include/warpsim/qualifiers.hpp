#pragma once

// CUDA's qualifiers. There are two ways in which a .cu file is compiled. clang's CUDA front end,
// which defines __CUDA__, knows what the qualifiers mean. After the translator, a host compiler
// reads the file as plain C++.

#define __grid_constant__
#define __align__(bytes) __attribute__((aligned(bytes)))
#define CUDARTAPI
#define CUDART_CB
#define __builtin_align__(bytes) __align__(bytes)
#define __no_return__ __attribute__((noreturn))
#define __thread__ __thread

// Advice to nvcc's optimiser.
#define __inline_hint__
#define __nv_pure__
#define __maxnreg__(registers)
#define __local_maxnreg__(registers)

// Left undefined, these would give a syntax error that does not name them.
#define __cluster_dims__(...) \
    _Pragma("GCC error \"warpsim does not simulate thread block clusters\"")
#define __block_size__(...) \
    _Pragma("GCC error \"warpsim does not simulate __block_size__; give the size in the launch\"")

#ifdef __CUDA__

#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))
// clang also puts const tables in constant memory. `used` tells the real thing from those.
#define __constant__ __attribute__((constant, used))
#define __managed__ __attribute__((device, used, section("warpsim_managed")))
#define __forceinline__ inline __attribute__((always_inline))
#define __launch_bounds__(...) __attribute__((launch_bounds(__VA_ARGS__)))

// These go around warpsim's own functions: those for the device, and those for both sides. They
// get no debugging data, so that what they do is charged to the line that called them.
#define __WARPSIM_PRAGMA(...) _Pragma(#__VA_ARGS__)
#define __WARPSIM_APPLY(name, ...) \
    __WARPSIM_PRAGMA(clang attribute push(__attribute__((name)), apply_to = __VA_ARGS__))
#define __WARPSIM_BEGIN_DEVICE \
    __WARPSIM_APPLY(device, function) __WARPSIM_APPLY(nodebug, hasType(functionType))
#define __WARPSIM_END_DEVICE _Pragma("clang attribute pop") _Pragma("clang attribute pop")
#define __WARPSIM_BEGIN_BOTH __WARPSIM_APPLY(host, function) __WARPSIM_BEGIN_DEVICE
#define __WARPSIM_END_BOTH __WARPSIM_END_DEVICE _Pragma("clang attribute pop")

#else

#define __host__
#define __device__
#define __managed__
#define __constant__ __attribute__((unused))
#define __forceinline__ inline

// The translator adds the check of the block size to the kernel's body.
#define __launch_bounds__(...)

// An OS thread runs one block at a time, so a variable per OS thread is a variable per block.
#define __shared__ thread_local __attribute__((aligned(16)))

// Device functions inline into their kernel, and the kernel into the thread loop. clang's `flatten`
// goes only one call deep, so there the kernel has to ask for itself.
#if !defined(__OPTIMIZE__)
#define __WARPSIM_FLATTEN
#define __global__
#elif defined(__clang__)
#define __WARPSIM_FLATTEN __attribute__((flatten))
#define __global__ __attribute__((flatten, always_inline))
#else
#define __WARPSIM_FLATTEN __attribute__((flatten))
#define __global__ __attribute__((flatten))
#endif

#define __WARPSIM_BEGIN_DEVICE
#define __WARPSIM_END_DEVICE
#define __WARPSIM_BEGIN_BOTH
#define __WARPSIM_END_BOTH

#endif
