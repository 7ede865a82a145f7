// The API calls that copy and fill. Each checks that it stays inside its allocations.

#include <cstring>
#include <warpsim/api_templates.hpp>

#include "heap.hpp"
#include "observer.hpp"
#include "printing.hpp"
#include "status.hpp"

using namespace warpsim;

namespace {

// Memory that the runtime does not know can only be the host's, and its size cannot be checked.
bool can_access(const void* start, size_t pitch, size_t row_bytes, size_t rows, bool on_device) {
    const heap::Place place = heap::locate(start);
    if (place.kind == heap::Kind::unknown) {
        return start != nullptr && !on_device;
    }
    return row_bytes <= place.bytes_left && rows - 1 <= (place.bytes_left - row_bytes) / pitch;
}

// Also moves the symbol from the name that the host has for it to where its data is.
cudaError_t check_symbol(Symbol& symbol, size_t bytes, size_t offset, bool direction_is_right) {
    symbol = observer->on_device(symbol);
    if (symbol.address == nullptr) {
        return require(false, cudaErrorInvalidSymbol);
    }
    if (offset > symbol.bytes || bytes > symbol.bytes - offset) {
        return require(false);
    }
    heap::adopt(symbol.address, symbol.bytes, heap::Kind::symbol);
    return require(direction_is_right, cudaErrorInvalidMemcpyDirection);
}

}  // namespace

cudaError_t cudaMemcpy2DAsync(void* to, size_t to_pitch, const void* from, size_t from_pitch,
                              size_t row_bytes, size_t rows, cudaMemcpyKind kind,
                              cudaStream_t /*stream*/) {
    return api_call([&] {
        if (kind < cudaMemcpyHostToHost || kind > cudaMemcpyDefault) {
            return cudaErrorInvalidMemcpyDirection;
        }
        if (row_bytes == 0 || rows == 0) {
            return cudaSuccess;
        }
        if (row_bytes > to_pitch || row_bytes > from_pitch) {
            return cudaErrorInvalidPitchValue;
        }
        const bool both = kind == cudaMemcpyDeviceToDevice;
        if (!can_access(to, to_pitch, row_bytes, rows, both || kind == cudaMemcpyHostToDevice) ||
            !can_access(from, from_pitch, row_bytes, rows,
                        both || kind == cudaMemcpyDeviceToHost)) {
            return cudaErrorInvalidValue;
        }
        const DeviceWork copy(to, from);
        for (size_t row = 0; row < rows; ++row) {
            char* target = static_cast<char*>(to) + row * to_pitch;
            const char* source = static_cast<const char*>(from) + row * from_pitch;
            std::memmove(target, source, row_bytes);
            observer->wrote(target, source, row_bytes);
        }
        return cudaSuccess;
    });
}

cudaError_t cudaMemcpy2D(void* to, size_t to_pitch, const void* from, size_t from_pitch,
                         size_t row_bytes, size_t rows, cudaMemcpyKind kind) {
    print_held_output();
    return cudaMemcpy2DAsync(to, to_pitch, from, from_pitch, row_bytes, rows, kind);
}

cudaError_t cudaMemcpy(void* to, const void* from, size_t bytes, cudaMemcpyKind kind) {
    return cudaMemcpy2D(to, bytes, from, bytes, bytes, 1, kind);
}

cudaError_t cudaMemcpyAsync(void* to, const void* from, size_t bytes, cudaMemcpyKind kind,
                            cudaStream_t stream) {
    return cudaMemcpy2DAsync(to, bytes, from, bytes, bytes, 1, kind, stream);
}

cudaError_t cudaMemset2D(void* to, size_t pitch, int value, size_t row_bytes, size_t rows) {
    return api_call([&] {
        if (row_bytes == 0 || rows == 0) {
            return cudaSuccess;
        }
        if (row_bytes > pitch || !can_access(to, pitch, row_bytes, rows, true)) {
            return cudaErrorInvalidValue;
        }
        const DeviceWork fill(to, nullptr);
        for (size_t row = 0; row < rows; ++row) {
            char* target = static_cast<char*>(to) + row * pitch;
            std::memset(target, value, row_bytes);
            observer->wrote(target, nullptr, row_bytes);
        }
        return cudaSuccess;
    });
}

cudaError_t cudaMemset2DAsync(void* to, size_t pitch, int value, size_t row_bytes, size_t rows,
                              cudaStream_t /*stream*/) {
    return cudaMemset2D(to, pitch, value, row_bytes, rows);
}

cudaError_t cudaMemset(void* to, int value, size_t bytes) {
    return cudaMemset2D(to, bytes, value, bytes, 1);
}

cudaError_t cudaMemsetAsync(void* to, int value, size_t bytes, cudaStream_t /*stream*/) {
    return cudaMemset(to, value, bytes);
}

namespace warpsim {

cudaError_t copy_to_symbol(Symbol to, const void* from, size_t bytes, size_t offset,
                           cudaMemcpyKind kind) {
    const cudaError_t error = check_symbol(
        to, bytes, offset, kind != cudaMemcpyHostToHost && kind != cudaMemcpyDeviceToHost);
    return error != cudaSuccess
               ? error
               : cudaMemcpy(static_cast<char*>(to.address) + offset, from, bytes, kind);
}

cudaError_t copy_from_symbol(void* to, Symbol from, size_t bytes, size_t offset,
                             cudaMemcpyKind kind) {
    const cudaError_t error = check_symbol(
        from, bytes, offset, kind != cudaMemcpyHostToHost && kind != cudaMemcpyHostToDevice);
    return error != cudaSuccess
               ? error
               : cudaMemcpy(to, static_cast<char*>(from.address) + offset, bytes, kind);
}

cudaError_t get_symbol_address(void** address, Symbol symbol) {
    const cudaError_t error = check_symbol(symbol, 0, 0, true);
    return error != cudaSuccess ? error : answer(address, symbol.address);
}

}  // namespace warpsim
