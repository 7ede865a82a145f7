#pragma once

#include <cstddef>
#include <memory>
#include <string>

namespace warpbook {

std::size_t free_device_bytes();

// The sum of all allocations so far, whether or not they have been freed.
std::size_t device_bytes_allocated();

struct FreeOnDevice {
    void operator()(void* memory) const;
};

// Owns untyped device memory. Kernels and chapters use DeviceBuffer, which is built on it.
using DeviceMemory = std::unique_ptr<void, FreeOnDevice>;

// Throws OutOfDeviceMemory, saying how much was needed and how much is free, if the card is full.
DeviceMemory allocate_on_device(std::size_t bytes);

// Throws the same Failure before anything is allocated, for a job made of several buffers.
void require_device_memory(std::size_t bytes);

// All ones: NaN as a float, -1 as an int. A kernel that reads it or leaves it gives a wrong answer.
inline constexpr int poison_byte = 0xff;

// While one of these lives, every new allocation is poisoned and gets guard bytes on both sides,
// so that the checker sees writes past its ends. Guards hide small overruns from
// compute-sanitizer; WARPBOOK_GUARDS=off in the environment leaves them out.
class GuardedAllocations {
public:
    GuardedAllocations();
    ~GuardedAllocations();
    GuardedAllocations(const GuardedAllocations&) = delete;
    GuardedAllocations& operator=(const GuardedAllocations&) = delete;
};

// Describes the first overwritten guard, or returns "". It mends them all for the next kernel.
std::string find_damaged_guard();

}  // namespace warpbook
