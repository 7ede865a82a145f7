#include "common/cuda/memory.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "common/base/error.hpp"
#include "common/base/system.hpp"
#include "common/base/text.hpp"
#include "common/cuda/buffer.hpp"

namespace warpbook {
namespace {

// A multiple of the 512-byte alignment that textures need.
constexpr std::size_t guard_bytes = 4096;

// Large and negative as a float, but not the poison: copying poison past the end must show too.
constexpr unsigned char guard_byte = 0xfd;

int guard_scopes = 0;
std::size_t bytes_allocated = 0;

// The start and size of every live allocation that has guards.
std::map<char*, std::size_t>& guarded() {
    static std::map<char*, std::size_t> allocations;
    return allocations;
}

[[noreturn]] void out_of_memory(std::size_t bytes) {
    throw OutOfDeviceMemory("out of device memory: {} needed, {} free. Try a smaller input.",
                            describe_bytes(bytes), describe_bytes(free_device_bytes()));
}

char* allocate(std::size_t bytes) {
    void* memory = nullptr;
    const cudaError_t allocation = cudaMalloc(&memory, bytes);
    if (allocation == cudaErrorMemoryAllocation) {
        cudaGetLastError();
        out_of_memory(bytes);
    }
    CUDA_CHECK(allocation);
    return static_cast<char*>(memory);
}

// The offset of the guard's first changed byte, or guard_bytes if it is whole.
std::size_t inspect_and_mend(char* guard) {
    const auto bytes = from_device(reinterpret_cast<unsigned char*>(guard), guard_bytes);
    CUDA_CHECK(cudaMemset(guard, guard_byte, guard_bytes));
    return std::ranges::find_if(bytes, [](auto b) { return b != guard_byte; }) - bytes.begin();
}

}  // namespace

std::size_t free_device_bytes() {
    std::size_t free = 0;
    std::size_t total = 0;
    CUDA_CHECK(cudaMemGetInfo(&free, &total));
    return free;
}

std::size_t device_bytes_allocated() {
    return bytes_allocated;
}

DeviceMemory allocate_on_device(std::size_t bytes) {
    bytes_allocated += bytes;
    if (guard_scopes == 0 || variable("WARPBOOK_GUARDS") == "off") {
        return DeviceMemory(allocate(bytes));
    }
    char* start = allocate(bytes + 2 * guard_bytes) + guard_bytes;
    guarded()[start] = bytes;
    DeviceMemory memory(start);
    CUDA_CHECK(cudaMemset(start - guard_bytes, guard_byte, guard_bytes));
    CUDA_CHECK(cudaMemset(start, poison_byte, bytes));
    CUDA_CHECK(cudaMemset(start + bytes, guard_byte, guard_bytes));
    return memory;
}

void FreeOnDevice::operator()(void* memory) const {
    char* start = static_cast<char*>(memory);
    cudaFree(guarded().erase(start) != 0 ? start - guard_bytes : start);
}

void require_device_memory(std::size_t bytes) {
    if (bytes > free_device_bytes()) {
        out_of_memory(bytes);
    }
}

GuardedAllocations::GuardedAllocations() {
    ++guard_scopes;
}
GuardedAllocations::~GuardedAllocations() {
    --guard_scopes;
}

std::string find_damaged_guard() {
    std::string damage;
    for (const auto& [start, bytes] : guarded()) {
        const std::size_t before = inspect_and_mend(start - guard_bytes);
        const std::size_t after = inspect_and_mend(start + bytes);
        if (damage.empty() && before < guard_bytes) {
            damage = fmt::format("wrote {} bytes before the start of a {}-byte buffer",
                                 guard_bytes - before, bytes);
        } else if (damage.empty() && after < guard_bytes) {
            damage = fmt::format("wrote past the end of a {}-byte buffer, at byte {}", bytes,
                                 bytes + after);
        }
    }
    return damage;
}

}  // namespace warpbook
