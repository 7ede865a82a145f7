// The API calls that allocate and free.

#include <cstring>
#include <warpsim/api.hpp>

#include "heap.hpp"
#include "limits.hpp"
#include "printing.hpp"
#include "status.hpp"

using namespace warpsim;
using heap::Kind;

namespace {

cudaError_t allocate(void** pointer, size_t bytes, Kind kind, heap::Rows rows = {}) {
    return api_call([&] {
        if (pointer == nullptr) {
            return cudaErrorInvalidValue;
        }
        void* address = bytes != 0 ? heap::allocate(bytes, kind, rows) : nullptr;
        // The variable is usually a float* or the like, whose address was cast.
        std::memcpy(static_cast<void*>(pointer), static_cast<void*>(&address), sizeof address);
        return address != nullptr || bytes == 0 ? cudaSuccess : cudaErrorMemoryAllocation;
    });
}

bool is_pinned(Kind kind) {
    return kind == Kind::pinned || kind == Kind::registered;
}

}  // namespace

cudaError_t cudaMalloc(void** pointer, size_t bytes) {
    return allocate(pointer, bytes, Kind::device);
}

cudaError_t cudaMallocAsync(void** pointer, size_t bytes, cudaStream_t /*stream*/) {
    return cudaMalloc(pointer, bytes);
}

cudaError_t cudaMallocPitch(void** pointer, size_t* pitch, size_t row_bytes, size_t rows) {
    if (pitch == nullptr) {
        return record(cudaErrorInvalidValue);
    }
    *pitch = (row_bytes + limits::alignment - 1) / limits::alignment * limits::alignment;
    size_t bytes = 0;
    if (*pitch < row_bytes || __builtin_mul_overflow(*pitch, rows, &bytes)) {
        return record(cudaErrorMemoryAllocation);
    }
    return allocate(pointer, bytes, Kind::device, {*pitch, row_bytes});
}

cudaError_t cudaMallocManaged(void** pointer, size_t bytes, unsigned /*flags*/) {
    return allocate(pointer, bytes, Kind::managed);
}

cudaError_t cudaMallocHost(void** pointer, size_t bytes) {
    return allocate(pointer, bytes, Kind::pinned);
}

cudaError_t cudaHostAlloc(void** pointer, size_t bytes, unsigned /*flags*/) {
    return cudaMallocHost(pointer, bytes);
}

cudaError_t cudaHostRegister(void* pointer, size_t bytes, unsigned /*flags*/) {
    const cudaError_t error =
        require(pointer != nullptr && bytes != 0 && heap::locate(pointer).kind == Kind::unknown);
    if (error == cudaSuccess) {
        heap::adopt(pointer, bytes, Kind::registered);
    }
    return error;
}

cudaError_t cudaHostUnregister(void* pointer) {
    return require(heap::release(pointer, Kind::registered));
}

cudaError_t cudaHostGetDevicePointer(void** device_pointer, void* host_pointer, unsigned flags) {
    const cudaError_t error = require(flags == 0 && is_pinned(heap::locate(host_pointer).kind));
    return error != cudaSuccess ? error : answer(device_pointer, host_pointer);
}

cudaError_t cudaFree(void* pointer) {
    if (pointer != nullptr) print_held_output();
    return require(pointer == nullptr || heap::release(pointer, Kind::device) ||
                   heap::release(pointer, Kind::managed));
}

cudaError_t cudaFreeAsync(void* pointer, cudaStream_t /*stream*/) {
    return cudaFree(pointer);
}

cudaError_t cudaFreeHost(void* pointer) {
    return require(pointer == nullptr || heap::release(pointer, Kind::pinned));
}

cudaError_t cudaMemGetInfo(size_t* free_bytes, size_t* total_bytes) {
    if (free_bytes != nullptr) {
        *free_bytes = heap::free_device_bytes();
    }
    if (total_bytes != nullptr) {
        *total_bytes = limits::device_bytes();
    }
    return require(true);
}

cudaError_t cudaPointerGetAttributes(cudaPointerAttributes* attributes, const void* pointer) {
    void* address = const_cast<void*>(pointer);
    const Kind kind = heap::locate(pointer).kind;
    if (kind == Kind::unknown) {
        return answer(attributes, {cudaMemoryTypeUnregistered, -2, nullptr, address});
    }
    if (kind == Kind::device || kind == Kind::symbol) {
        return answer(attributes, {cudaMemoryTypeDevice, 0, address, nullptr});
    }
    return answer(attributes, {is_pinned(kind) ? cudaMemoryTypeHost : cudaMemoryTypeManaged, 0,
                               address, address});
}
