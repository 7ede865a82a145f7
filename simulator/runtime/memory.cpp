// The API calls that allocate and free.

#include <cstring>
#include <set>
#include <warpsim/api.hpp>

#include "heap.hpp"
#include "hints.hpp"
#include "kernel_heap.hpp"
#include "limits.hpp"
#include "observer.hpp"
#include "status.hpp"

using namespace warpsim;
using heap::Kind;

namespace {

// What cudaMallocAsync has given out. cudaFree waits for the device, but not to free one of these.
std::set<const void*>& from_streams() {
    static auto& addresses = *new std::set<const void*>;
    return addresses;
}

cudaError_t allocate(void** pointer, size_t bytes, Kind kind, heap::Rows rows = {}) {
    return api_call([&] {
        if (pointer == nullptr) return no_place_for_answer();
        if (observer->sabotages()) return fail_on_purpose(cudaErrorMemoryAllocation);
        void* address = bytes != 0 ? heap::allocate(bytes, kind, rows) : nullptr;
        // The variable is usually a float* or the like, whose address was cast.
        std::memcpy(static_cast<void*>(pointer), static_cast<void*>(&address), sizeof address);
        if (address != nullptr || bytes == 0) return cudaSuccess;
        return fail(cudaErrorMemoryAllocation,
                    "it asks for %zu bytes, and %zu are free\nCheck that the size has not "
                    "overflowed an int; if it is right, raise WARPSIM_MEMORY_MB.",
                    bytes, heap::free_device_bytes());
    });
}

cudaError_t cannot_free(const void* pointer, bool frees_pinned) {
    const Kind kind = heap::locate(pointer).kind;
    const bool is_for_cuda_free = kind == Kind::device || kind == Kind::managed;
    const char* reason =
        heap::was_freed(pointer) ? "the memory has been freed already\nFree each allocation once."
        : !is_for_cuda_free && kind != Kind::pinned
            ? "CUDA did not allocate this memory\nPass the pointer that CUDA gave, with no & "
              "before "
              "it; what came from malloc or new goes to free or delete."
        : is_for_cuda_free != frees_pinned
            ? "the pointer is not the start of its allocation\nPass the pointer that CUDA gave."
        : frees_pinned ? "this is device or managed memory\nFree it with cudaFree."
                       : "this is pinned host memory\nFree it with cudaFreeHost.";
    return require(false, reason);
}

cudaError_t free_on_device(void* pointer) {
    return heap::release(pointer, Kind::device) || heap::release(pointer, Kind::managed)
               ? sticky_error()
               : cannot_free(pointer, false);
}

bool forget_stream_of(const void* pointer) {
    const std::lock_guard lock(heap::mutex());
    return from_streams().erase(pointer) != 0;
}

}  // namespace

cudaError_t cudaMalloc(void** pointer, size_t bytes) {
    return allocate(pointer, bytes, Kind::device);
}

cudaError_t cudaMallocAsync(void** pointer, size_t bytes, cudaStream_t stream) {
    if (const cudaError_t error = check_stream(stream)) return error;
    if (const cudaError_t error = cudaMalloc(pointer, bytes)) return error;
    const DeviceWork work(stream);
    const std::lock_guard lock(heap::mutex());
    from_streams().insert(*pointer);
    observer->changes_owner(*pointer, false);
    return cudaSuccess;
}

cudaError_t cudaMallocPitch(void** pointer, size_t* pitch, size_t row_bytes, size_t rows) {
    if (pitch == nullptr) return no_place_for_answer();
    *pitch = (row_bytes + limits::alignment - 1) / limits::alignment * limits::alignment;
    size_t bytes = 0;
    if (*pitch < row_bytes || __builtin_mul_overflow(*pitch, rows, &bytes))
        return fail(cudaErrorMemoryAllocation, "it asks for %zu rows of %zu bytes", rows,
                    row_bytes);
    return allocate(pointer, bytes, Kind::device, {*pitch, row_bytes});
}

cudaError_t cudaMallocManaged(void** pointer, size_t bytes, unsigned flags) {
    const cudaError_t error =
        require(bytes == 0 || flags == cudaMemAttachGlobal || flags == cudaMemAttachHost,
                "the flags are neither cudaMemAttachGlobal nor cudaMemAttachHost\nLeave them out.");
    return error != cudaSuccess ? error : allocate(pointer, bytes, Kind::managed);
}

cudaError_t cudaMallocHost(void** pointer, size_t bytes) {
    return cudaHostAlloc(pointer, bytes, cudaHostAllocDefault);
}

cudaError_t cudaHostAlloc(void** pointer, size_t bytes, unsigned flags) {
    const cudaError_t error = allocate(pointer, bytes, Kind::pinned);
    if (error == cudaSuccess) keep_host_flags(*pointer, flags);
    return error;
}

cudaError_t cudaHostRegister(void* pointer, size_t bytes, unsigned flags) {
    const Kind kind = heap::locate(pointer).kind;
    const cudaError_t error =
        kind == Kind::registered
            ? require(false, "the memory is registered already",
                      cudaErrorHostMemoryAlreadyRegistered)
            : require(pointer != nullptr && bytes != 0 && kind == Kind::unknown,
                      "the memory is empty, or is not the host's ordinary memory");
    if (error != cudaSuccess) return error;
    heap::adopt(pointer, bytes, Kind::registered);
    keep_host_flags(pointer, flags);
    return cudaSuccess;
}

cudaError_t cudaHostUnregister(void* pointer) {
    wait_for_device();
    return require(heap::release(pointer, Kind::registered), "the memory is not registered",
                   cudaErrorHostMemoryNotRegistered);
}

cudaError_t cudaHostGetDevicePointer(void** device_pointer, void* host_pointer, unsigned flags) {
    const cudaError_t error = require(
        flags == 0 && is_pinned(heap::locate(host_pointer).kind),
        flags != 0 ? "the flags are not 0"
                   : "the memory is not pinned\nAllocate it with cudaHostAlloc, not with malloc.");
    return error != cudaSuccess ? error : answer(device_pointer, host_pointer);
}

cudaError_t cudaFree(void* pointer) {
    if (pointer == nullptr) return sticky_error();
    forget_stream_of(pointer) ? observer->frees_at_once(pointer) : wait_for_device();
    return free_on_device(pointer);
}

cudaError_t cudaFreeAsync(void* pointer, cudaStream_t stream) {
    const cudaError_t error = check_stream(stream);
    if (error != cudaSuccess || pointer == nullptr) return error;
    const DeviceWork work(stream);
    forget_stream_of(pointer);
    observer->changes_owner(pointer, true);
    return free_on_device(pointer);
}

cudaError_t cudaFreeHost(void* pointer) {
    if (pointer == nullptr) return sticky_error();
    wait_for_device();
    return heap::release(pointer, Kind::pinned) ? sticky_error() : cannot_free(pointer, true);
}

cudaError_t cudaDeviceReset() {
    wait_for_device();
    kernel_heap::forget();
    forget_hints();
    heap::release_all();
    set_sticky_error(cudaSuccess);
    return cudaSuccess;
}

cudaError_t cudaMemGetInfo(size_t* free_bytes, size_t* total_bytes) {
    if (free_bytes != nullptr) {
        *free_bytes = heap::free_device_bytes();
    }
    if (total_bytes != nullptr) {
        *total_bytes = limits::device_bytes();
    }
    return sticky_error();
}

cudaError_t cudaPointerGetAttributes(cudaPointerAttributes* attributes, const void* pointer) {
    void* address = const_cast<void*>(pointer);
    const Kind kind = heap::locate(pointer).kind;
    if (kind == Kind::unknown) {
        return answer(attributes, {cudaMemoryTypeUnregistered, -2, nullptr, address});
    }
    if (is_only_on_device(kind)) {
        return answer(attributes, {cudaMemoryTypeDevice, 0, address, nullptr});
    }
    return answer(attributes, {is_pinned(kind) ? cudaMemoryTypeHost : cudaMemoryTypeManaged, 0,
                               address, address});
}
