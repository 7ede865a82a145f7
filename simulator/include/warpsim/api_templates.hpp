#pragma once

// The C++ overloads of the runtime API: typed pointers, symbols, kernels and channel formats.

#include <type_traits>
#include <warpsim/api.hpp>

namespace warpsim {

// A __constant__ or __device__ variable.
struct Symbol {
    void* address;
    size_t bytes;
};

// A temporary, as in cudaMemcpyToSymbol(&variable, ...), or a string is no symbol: the runtime
// refuses the null address that they get here.
template <class T>
Symbol symbol_of(T&& variable) {
    using Plain = std::remove_reference_t<T>;
    constexpr bool is_text = std::is_same_v<std::remove_extent_t<Plain>, const char>;
    if constexpr (!std::is_lvalue_reference_v<T> || is_text) {
        return {nullptr, 0};
    } else {
        const volatile void* address = __builtin_addressof(variable);
        return {const_cast<void*>(address), sizeof(Plain)};
    }
}

// How the host asks for a copy or a fill.
struct Issue {
    cudaStream_t stream = nullptr;
    bool is_async = false;
};

inline Issue async_in(cudaStream_t stream) {
    return {stream, true};
}

bool use_per_thread_default_stream() noexcept;
#ifdef CUDA_API_PER_THREAD_DEFAULT_STREAM
inline const bool uses_per_thread_default_stream = use_per_thread_default_stream();
#endif

cudaError_t copy_to_symbol(Symbol to, const void* from, size_t bytes, size_t offset,
                           cudaMemcpyKind kind, Issue issue);
cudaError_t copy_from_symbol(void* to, Symbol from, size_t bytes, size_t offset,
                             cudaMemcpyKind kind, Issue issue);
cudaError_t get_symbol_address(void** address, Symbol symbol);

template <class T>
void** untyped(T** pointer) {
    return reinterpret_cast<void**>(const_cast<std::remove_cv_t<T>**>(pointer));
}

// The type of one channel: float for both float and float4.
template <class T>
struct Channel {
    using Type = T;
};
template <class T>
    requires std::is_class_v<T>
struct Channel<T> {
    using Type = decltype(T::x);
};

}  // namespace warpsim

template <class T>
cudaError_t cudaMalloc(T** pointer, size_t bytes) {
    return cudaMalloc(warpsim::untyped(pointer), bytes);
}

template <class T>
cudaError_t cudaMallocAsync(T** pointer, size_t bytes, cudaStream_t stream) {
    return cudaMallocAsync(warpsim::untyped(pointer), bytes, stream);
}

template <class T>
cudaError_t cudaMallocPitch(T** pointer, size_t* pitch, size_t row_bytes, size_t rows) {
    return cudaMallocPitch(warpsim::untyped(pointer), pitch, row_bytes, rows);
}

template <class T>
cudaError_t cudaMallocManaged(T** pointer, size_t bytes, unsigned flags = cudaMemAttachGlobal) {
    return cudaMallocManaged(warpsim::untyped(pointer), bytes, flags);
}

template <class T>
cudaError_t cudaMallocHost(T** pointer, size_t bytes, unsigned flags = 0) {
    return cudaHostAlloc(warpsim::untyped(pointer), bytes, flags);
}

template <class T>
cudaError_t cudaHostAlloc(T** pointer, size_t bytes, unsigned flags) {
    return cudaHostAlloc(warpsim::untyped(pointer), bytes, flags);
}

template <class T>
cudaError_t cudaHostGetDevicePointer(T** device_pointer, void* host_pointer, unsigned flags) {
    return cudaHostGetDevicePointer(warpsim::untyped(device_pointer), host_pointer, flags);
}

template <class T>
cudaError_t cudaMemcpyToSymbol(T&& symbol, const void* from, size_t bytes, size_t offset = 0,
                               cudaMemcpyKind kind = cudaMemcpyHostToDevice) {
    return warpsim::copy_to_symbol(warpsim::symbol_of(static_cast<T&&>(symbol)), from, bytes,
                                   offset, kind, {});
}

template <class T>
cudaError_t cudaMemcpyToSymbolAsync(T&& symbol, const void* from, size_t bytes, size_t offset = 0,
                                    cudaMemcpyKind kind = cudaMemcpyHostToDevice,
                                    cudaStream_t stream = nullptr) {
    return warpsim::copy_to_symbol(warpsim::symbol_of(static_cast<T&&>(symbol)), from, bytes,
                                   offset, kind, warpsim::async_in(stream));
}

template <class T>
cudaError_t cudaMemcpyFromSymbol(void* to, T&& symbol, size_t bytes, size_t offset = 0,
                                 cudaMemcpyKind kind = cudaMemcpyDeviceToHost) {
    return warpsim::copy_from_symbol(to, warpsim::symbol_of(static_cast<T&&>(symbol)), bytes,
                                     offset, kind, {});
}

template <class T>
cudaError_t cudaMemcpyFromSymbolAsync(void* to, T&& symbol, size_t bytes, size_t offset = 0,
                                      cudaMemcpyKind kind = cudaMemcpyDeviceToHost,
                                      cudaStream_t stream = nullptr) {
    return warpsim::copy_from_symbol(to, warpsim::symbol_of(static_cast<T&&>(symbol)), bytes,
                                     offset, kind, warpsim::async_in(stream));
}

template <class T>
cudaError_t cudaGetSymbolAddress(void** address, T&& symbol) {
    return warpsim::get_symbol_address(address, warpsim::symbol_of(static_cast<T&&>(symbol)));
}

template <class T>
cudaError_t cudaGetSymbolSize(size_t* bytes, const T& /*symbol*/) {
    *bytes = sizeof(T);
    return cudaSuccess;
}

template <class Kernel>
cudaError_t cudaFuncSetAttribute(Kernel* kernel, cudaFuncAttribute attribute, int value) {
    return cudaFuncSetAttribute(reinterpret_cast<const void*>(kernel), attribute, value);
}

template <class Kernel>
cudaError_t cudaFuncSetCacheConfig(Kernel* kernel, cudaFuncCache preference) {
    return cudaFuncSetCacheConfig(reinterpret_cast<const void*>(kernel), preference);
}

template <class Kernel>
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, Kernel* kernel,
                                                          int block_size, size_t shared_bytes) {
    return cudaOccupancyMaxActiveBlocksPerMultiprocessor(
        blocks, reinterpret_cast<const void*>(kernel), block_size, shared_bytes);
}

template <class T>
cudaChannelFormatDesc cudaCreateChannelDesc() {
    using Channel = typename warpsim::Channel<T>::Type;
    constexpr int bits = 8 * sizeof(Channel);
    constexpr int channels = 8 * sizeof(T) / bits;
    if (!std::is_arithmetic_v<Channel> || bits > 32 || channels == 3) {
        return {0, 0, 0, 0, cudaChannelFormatKindNone};
    }
    const cudaChannelFormatKind kind = std::is_floating_point_v<Channel>
                                           ? cudaChannelFormatKindFloat
                                       : std::is_signed_v<Channel> ? cudaChannelFormatKindSigned
                                                                   : cudaChannelFormatKindUnsigned;
    return {bits, channels > 1 ? bits : 0, channels > 2 ? bits : 0, channels > 3 ? bits : 0, kind};
}
