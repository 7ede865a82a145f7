#include "kernel_heap.hpp"

#include <atomic>
#include <memory_resource>
#include <warpsim/primitives.hpp>

#include "heap.hpp"
#include "status.hpp"

namespace warpsim::kernel_heap {
namespace {

constexpr size_t default_limit = 8 << 20;
std::atomic<size_t> most_bytes = default_limit;
std::atomic<bool> is_in_use = false;

// Stands before each piece. The mark tells a piece from a wrong pointer, or from one freed twice.
struct alignas(16) Header {
    size_t bytes;
    const Header* mark;
};

class DeviceMemory : public std::pmr::memory_resource {
    void* do_allocate(size_t bytes, size_t /*alignment*/) override {
        void* start = heap::allocate(bytes, heap::Kind::device);
        return start != nullptr ? start : throw std::bad_alloc();
    }
    void do_deallocate(void* start, size_t /*bytes*/, size_t /*alignment*/) override {
        heap::release(start, heap::Kind::device);
    }
    [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override {
        return this == &other;
    }
};

// Guarded by the heap's mutex. It is never destroyed, because its records are in device memory.
std::pmr::memory_resource* pool = nullptr;

bool begin_request(size_t bytes) {
    is_in_use = true;
    return bytes <= most_bytes;
}

}  // namespace

size_t limit() {
    return most_bytes;
}

cudaError_t set_limit(size_t bytes) {
    const cudaError_t error = require(
        !is_in_use, "a kernel has used the heap already\nSet the limit before the first launch.");
    if (error == cudaSuccess) most_bytes = bytes;
    return error;
}

void* allocate_apart(size_t bytes) {
    return begin_request(bytes) ? heap::allocate(bytes, heap::Kind::device) : nullptr;
}

void forget() {
    const std::lock_guard lock(heap::mutex());
    pool = nullptr;
    is_in_use = false;
    most_bytes = default_limit;
}

}  // namespace warpsim::kernel_heap

using namespace warpsim;
using kernel_heap::Header;
using kernel_heap::pool;

void* __warpsim_malloc(size_t bytes) try {
    if (!kernel_heap::begin_request(bytes)) return nullptr;
    const std::lock_guard lock(heap::mutex());
    static auto& device_memory = *new kernel_heap::DeviceMemory;
    if (pool == nullptr) pool = new std::pmr::unsynchronized_pool_resource(&device_memory);
    auto* header = static_cast<Header*>(pool->allocate(sizeof(Header) + bytes, alignof(Header)));
    *header = {bytes, header};
    return header + 1;
} catch (const std::bad_alloc&) {
    return nullptr;
}

void __warpsim_free(void* address) {
    const std::lock_guard lock(heap::mutex());
    if (address == nullptr || heap::release(address, heap::Kind::device)) return;
    Header* header = static_cast<Header*>(address) - 1;
    if (heap::locate(header).kind != heap::Kind::device || header->mark != header) return;
    header->mark = nullptr;
    pool->deallocate(header, sizeof(Header) + header->bytes, alignof(Header));
}
