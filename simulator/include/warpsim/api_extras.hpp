#pragma once

// The rest of the runtime API that courses use: questions about kernels, streams and peers, and
// calls that CUDA 12 has and CUDA 13 removed.

#include <warpsim/api_hints.hpp>
#include <warpsim/api_templates.hpp>

inline constexpr unsigned cudaOccupancyDefault = 0, cudaOccupancyDisableCachingOverride = 1;
inline constexpr unsigned cudaPeerAccessDefault = 0;

enum cudaComputeMode {
    cudaComputeModeDefault,
    cudaComputeModeExclusive,
    cudaComputeModeProhibited,
    cudaComputeModeExclusiveProcess
};

// The simulator knows nothing of a kernel's registers, nor of its constant and local memory, and
// gives zero for them.
struct cudaFuncAttributes {
    size_t sharedSizeBytes, constSizeBytes, localSizeBytes;
    int maxThreadsPerBlock, numRegs, ptxVersion, binaryVersion;
    int cacheModeCA, maxDynamicSharedSizeBytes, preferredShmemCarveout;
};

using cudaStreamCallback_t = void (*)(cudaStream_t, cudaError_t, void*);

// The device
cudaError_t cudaChooseDevice(int* device, const cudaDeviceProp* wanted);
cudaError_t cudaSetValidDevices(int* devices, int count);
cudaError_t cudaDeviceGetPCIBusId(char* text, int length, int device);
cudaError_t cudaDeviceGetByPCIBusId(int* device, const char* text);
cudaError_t cudaDeviceGetTexture1DLinearMaxWidth(size_t* texels,
                                                 const cudaChannelFormatDesc* format, int device);
cudaError_t cudaDeviceCanAccessPeer(int* can, int device, int peer);
cudaError_t cudaDeviceEnablePeerAccess(int peer, unsigned flags);
cudaError_t cudaDeviceDisablePeerAccess(int peer);
cudaError_t cudaMemcpyPeer(void* to, int to_device, const void* from, int from_device,
                           size_t bytes);
cudaError_t cudaMemcpyPeerAsync(void* to, int to_device, const void* from, int from_device,
                                size_t bytes, cudaStream_t stream = nullptr);
cudaError_t cudaHostGetFlags(unsigned* flags, void* pointer);

// Old names for cudaDeviceSynchronize, cudaDeviceReset and so on
cudaError_t cudaThreadSynchronize();
cudaError_t cudaThreadExit();
cudaError_t cudaThreadSetLimit(cudaLimit limit, size_t value);
cudaError_t cudaThreadGetLimit(size_t* value, cudaLimit limit);
cudaError_t cudaThreadSetCacheConfig(cudaFuncCache preference);
cudaError_t cudaThreadGetCacheConfig(cudaFuncCache* preference);

// Streams
cudaError_t cudaStreamGetFlags(cudaStream_t stream, unsigned* flags);
cudaError_t cudaStreamGetId(cudaStream_t stream, unsigned long long* id);
cudaError_t cudaStreamGetDevice(cudaStream_t stream, int* device);
cudaError_t cudaEventRecordWithFlags(cudaEvent_t event, cudaStream_t stream = nullptr,
                                     unsigned flags = 0);
cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback,
                                  void* argument, unsigned flags);

// Copies that run on from one row of an array into the next
cudaError_t cudaMemcpyToArray(cudaArray_t to, size_t x_bytes, size_t y, const void* from,
                              size_t bytes, cudaMemcpyKind kind);
cudaError_t cudaMemcpyFromArray(void* to, cudaArray_const_t from, size_t x_bytes, size_t y,
                                size_t bytes, cudaMemcpyKind kind);

// Kernels
cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, const void* kernel);

template <class Kernel>
cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, Kernel* kernel) {
    return cudaFuncGetAttributes(attributes, reinterpret_cast<const void*>(kernel));
}

namespace warpsim {

// The dynamic shared memory that a block of some size needs: `call(function, threads)`.
struct SharedNeed {
    size_t (*call)(void* function, int threads);
    void* function;
};

cudaError_t best_block_size(int* grid_size, int* block_size, const void* kernel, SharedNeed need,
                            int most_threads);

}  // namespace warpsim

// The flags are about the L1 cache of cards older than any that CUDA 13 supports.
template <class Kernel, class Function>
cudaError_t cudaOccupancyMaxPotentialBlockSizeVariableSMemWithFlags(int* grid_size, int* block_size,
                                                                    Kernel* kernel,
                                                                    Function bytes_for,
                                                                    int most_threads = 0,
                                                                    unsigned /*flags*/ = 0) {
    const auto call = [](void* function, int threads) -> size_t {
        return (*static_cast<Function*>(function))(threads);
    };
    return warpsim::best_block_size(grid_size, block_size, reinterpret_cast<const void*>(kernel),
                                    {call, &bytes_for}, most_threads);
}

template <class Kernel, class Function>
cudaError_t cudaOccupancyMaxPotentialBlockSizeVariableSMem(int* grid_size, int* block_size,
                                                           Kernel* kernel, Function bytes_for,
                                                           int most_threads = 0) {
    return cudaOccupancyMaxPotentialBlockSizeVariableSMemWithFlags(grid_size, block_size, kernel,
                                                                   bytes_for, most_threads);
}

template <class Kernel>
cudaError_t cudaOccupancyMaxPotentialBlockSizeWithFlags(int* grid_size, int* block_size,
                                                        Kernel* kernel, size_t shared_bytes = 0,
                                                        int most_threads = 0,
                                                        unsigned /*flags*/ = 0) {
    return cudaOccupancyMaxPotentialBlockSizeVariableSMem(
        grid_size, block_size, kernel, [=](int) { return shared_bytes; }, most_threads);
}

template <class Kernel>
cudaError_t cudaOccupancyMaxPotentialBlockSize(int* grid_size, int* block_size, Kernel* kernel,
                                               size_t shared_bytes = 0, int most_threads = 0) {
    return cudaOccupancyMaxPotentialBlockSizeWithFlags(grid_size, block_size, kernel, shared_bytes,
                                                       most_threads);
}

template <class Kernel>
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int* blocks, Kernel* kernel,
                                                                   int block_size,
                                                                   size_t shared_bytes,
                                                                   unsigned /*flags*/) {
    return cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, kernel, block_size, shared_bytes);
}
