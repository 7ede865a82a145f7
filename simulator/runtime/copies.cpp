// The API calls that copy and fill. Each checks that it stays inside its allocations. Which of them
// make the host wait is as measured on an H100.

#include "copies.hpp"

#include <cstring>

#include "heap.hpp"
#include "observer.hpp"
#include "printing.hpp"
#include "status.hpp"

using namespace warpsim;

namespace {

// The source or the destination.
struct End {
    const char* name;
    const void* start;
    size_t pitch;
    heap::Place place = heap::locate(start);

    [[nodiscard]] bool is_pageable() const { return place.kind == heap::Kind::unknown; }
    [[nodiscard]] bool is_on_host() const { return is_pageable() || heap::is_pinned(place.kind); }
    [[nodiscard]] bool is_only_on_device() const { return heap::is_only_on_device(place.kind); }
};

// `demand` says why this end must be on the device; it is null if it need not be. Memory that the
// runtime does not know can only be the host's, and its size cannot be checked.
cudaError_t check(const End& end, size_t row_bytes, size_t rows, const char* demand,
                  const char* fix) {
    constexpr cudaError_t invalid = cudaErrorInvalidValue;
    if (end.start == nullptr) {
        return fail(invalid,
                    "the %s is a null pointer\nAllocate the memory first. A function that "
                    "allocates for its caller needs the address of the caller's pointer.",
                    end.name);
    }
    if (end.is_pageable()) {
        if (demand == nullptr) return cudaSuccess;
        if (observer->stands_for_variable(end.start)) {
            return fail(invalid,
                        "the %s is the name of a __device__ or __constant__ variable, which to the "
                        "host is no device address\nUse cudaMemcpyToSymbol or "
                        "cudaMemcpyFromSymbol, or the address that cudaGetSymbolAddress gives.",
                        end.name);
        }
        return heap::was_freed(end.start)
                   ? fail(invalid, "the %s has been freed\nFree it after its last use.", end.name)
                   : fail(invalid, "%s, but the %s is host memory\n%s", demand, end.name, fix);
    }
    const size_t left = end.place.bytes_left;
    if (row_bytes <= left && rows - 1 <= (left - row_bytes) / end.pitch) return cudaSuccess;
    return fail(invalid,
                "it covers %zu bytes of the %s, which has only %zu\nAllocate and copy the same "
                "number of bytes: the count of elements times sizeof one.",
                (rows - 1) * end.pitch + row_bytes, end.name, left);
}

cudaError_t check_pitch(const End& end, size_t row_bytes, cudaError_t error) {
    return row_bytes <= end.pitch
               ? cudaSuccess
               : fail(error,
                      "a row has %zu bytes, but the %s's pitch is only %zu\nGive the width and the "
                      "pitch in bytes, each pitch right after its pointer.",
                      row_bytes, end.name, end.pitch);
}

cudaError_t check(const Copy& copy, const End& to, const End& from) {
    const char* directions[] = {nullptr, "the direction is host to device",
                                "the direction is device to host",
                                "the direction is device to device", nullptr};
    const char* fix = to.is_pageable() && from.is_pageable()
                          ? "Pass the pointer that cudaMalloc gave, with no & before it."
                          : "The destination comes first and the source second; give the "
                            "direction that fits them.";
    for (const End* end : {&to, &from}) {
        if (const cudaError_t error = check_pitch(*end, copy.row_bytes, cudaErrorInvalidPitchValue))
            return error;
    }
    for (const End* end : {&to, &from}) {
        const bool is_hosts =
            copy.kind == (end == &to ? cudaMemcpyDeviceToHost : cudaMemcpyHostToDevice);
        if (const cudaError_t error = check(*end, copy.row_bytes, copy.rows,
                                            is_hosts ? nullptr : directions[copy.kind], fix))
            return error;
    }
    return cudaSuccess;
}

cudaError_t fill(void* start, size_t pitch, int value, size_t row_bytes, size_t rows, Issue issue) {
    if (const cudaError_t error = check_stream(issue.stream)) return error;
    if (row_bytes == 0 || rows == 0) return cudaSuccess;
    const End to{"destination", start, pitch};
    if (const cudaError_t error = check_pitch(to, row_bytes, cudaErrorInvalidValue)) return error;
    if (const cudaError_t error = check(to, row_bytes, rows, "it fills device memory",
                                        "Pass the pointer that cudaMalloc gave, with no & before "
                                        "it; fill the host's memory with memset."))
        return error;
    {
        const DeviceWork work(issue.stream);
        for (size_t row = 0; row < rows; ++row) {
            char* target = static_cast<char*>(start) + row * pitch;
            std::memset(target, value, row_bytes);
            observer->wrote(target, nullptr, row_bytes);
        }
    }
    if (!issue.is_async && !to.is_only_on_device()) wait_for(issue.stream);
    return cudaSuccess;
}

// Also moves the symbol from the name that the host has for it to where its data is.
cudaError_t check_symbol(Symbol& symbol, size_t bytes, size_t offset, bool direction_is_right) {
    symbol = observer->on_device(symbol);
    if (symbol.address == nullptr) {
        return require(
            false,
            "the symbol is no __device__ or __constant__ variable\nPass the variable "
            "itself, with no & and no quotes; for memory from cudaMalloc, use cudaMemcpy.",
            cudaErrorInvalidSymbol);
    }
    if (offset > symbol.bytes || bytes > symbol.bytes - offset) {
        return fail(
            cudaErrorInvalidValue,
            "it covers %zu bytes of the variable, which has only %zu\nCopy less, or declare "
            "the variable larger.",
            offset + bytes, symbol.bytes);
    }
    heap::adopt(symbol.address, symbol.bytes, heap::Kind::symbol);
    return require(direction_is_right, "the direction puts the variable on the host",
                   cudaErrorInvalidMemcpyDirection);
}

}  // namespace

namespace warpsim {

cudaError_t make(const Copy& copy, Issue issue) {
    if (sticky_error() != cudaSuccess) print_held_output();
    if (const cudaError_t error = check_stream(issue.stream)) return error;
    if (copy.kind < cudaMemcpyHostToHost || copy.kind > cudaMemcpyDefault)
        return fail(cudaErrorInvalidMemcpyDirection, "%d is no direction", copy.kind);
    if (copy.row_bytes == 0 || copy.rows == 0) return cudaSuccess;
    const End to{"destination", copy.to, copy.to_pitch};
    const End from{"source", copy.from, copy.from_pitch};
    if (const cudaError_t error = check(copy, to, from)) return error;
    if (observer->sabotages()) return fail_on_purpose(cudaErrorInvalidValue);
    {
        const DeviceWork work(issue.stream);
        for (size_t row = 0; row < copy.rows; ++row) {
            char* target = static_cast<char*>(copy.to) + row * copy.to_pitch;
            const char* source = static_cast<const char*>(copy.from) + row * copy.from_pitch;
            std::memmove(target, source, copy.row_bytes);
            observer->wrote(target, source, copy.row_bytes);
        }
    }
    // The device cannot write pageable memory by itself, so there even an asynchronous copy waits.
    if (issue.is_async ? to.is_pageable() || (to.is_on_host() && from.is_on_host())
                       : !to.is_only_on_device() || !from.is_only_on_device())
        wait_for(issue.stream);
    return cudaSuccess;
}

cudaError_t copy_to_symbol(Symbol to, const void* from, size_t bytes, size_t offset,
                           cudaMemcpyKind kind, Issue issue) {
    if (const cudaError_t error = check_symbol(
            to, bytes, offset, kind != cudaMemcpyHostToHost && kind != cudaMemcpyDeviceToHost))
        return error;
    return make({static_cast<char*>(to.address) + offset, bytes, from, bytes, bytes, 1, kind},
                issue);
}

cudaError_t copy_from_symbol(void* to, Symbol from, size_t bytes, size_t offset,
                             cudaMemcpyKind kind, Issue issue) {
    if (const cudaError_t error = check_symbol(
            from, bytes, offset, kind != cudaMemcpyHostToHost && kind != cudaMemcpyHostToDevice))
        return error;
    return make({to, bytes, static_cast<char*>(from.address) + offset, bytes, bytes, 1, kind},
                issue);
}

cudaError_t get_symbol_address(void** address, Symbol symbol) {
    const cudaError_t error = check_symbol(symbol, 0, 0, true);
    return error != cudaSuccess ? error : answer(address, symbol.address);
}

}  // namespace warpsim

cudaError_t cudaMemcpy2DAsync(void* to, size_t to_pitch, const void* from, size_t from_pitch,
                              size_t row_bytes, size_t rows, cudaMemcpyKind kind,
                              cudaStream_t stream) {
    return make({to, to_pitch, from, from_pitch, row_bytes, rows, kind}, async_in(stream));
}

cudaError_t cudaMemcpy2D(void* to, size_t to_pitch, const void* from, size_t from_pitch,
                         size_t row_bytes, size_t rows, cudaMemcpyKind kind) {
    return make({to, to_pitch, from, from_pitch, row_bytes, rows, kind}, {});
}

cudaError_t cudaMemcpy(void* to, const void* from, size_t bytes, cudaMemcpyKind kind) {
    return cudaMemcpy2D(to, bytes, from, bytes, bytes, 1, kind);
}

cudaError_t cudaMemcpyAsync(void* to, const void* from, size_t bytes, cudaMemcpyKind kind,
                            cudaStream_t stream) {
    return cudaMemcpy2DAsync(to, bytes, from, bytes, bytes, 1, kind, stream);
}

cudaError_t cudaMemset2D(void* to, size_t pitch, int value, size_t row_bytes, size_t rows) {
    return fill(to, pitch, value, row_bytes, rows, {});
}

cudaError_t cudaMemset2DAsync(void* to, size_t pitch, int value, size_t row_bytes, size_t rows,
                              cudaStream_t stream) {
    return fill(to, pitch, value, row_bytes, rows, async_in(stream));
}

cudaError_t cudaMemset(void* to, int value, size_t bytes) {
    return cudaMemset2D(to, bytes, value, bytes, 1);
}

cudaError_t cudaMemsetAsync(void* to, int value, size_t bytes, cudaStream_t stream) {
    return cudaMemset2DAsync(to, bytes, value, bytes, 1, stream);
}
