#pragma once

// Where malloc and new in a kernel find their memory.

#include <warpsim/errors.hpp>

#include <cstddef>

namespace warpsim::kernel_heap {

// Only a single request that is larger than the limit fails.
size_t limit();
cudaError_t set_limit(size_t bytes);

// An allocation of its own, whose bounds the tracer can check. __warpsim_malloc is much quicker,
// since it cuts its pieces from larger allocations. __warpsim_free takes both.
void* allocate_apart(size_t bytes);

// For cudaDeviceReset, which frees all device memory.
void forget();

}  // namespace warpsim::kernel_heap
