#pragma once

namespace warpsim {

// For cudaDeviceReset.
void forget_hints();

// For cudaHostGetFlags, once the memory that begins here is pinned.
void keep_host_flags(const void* start, unsigned flags);

}  // namespace warpsim
