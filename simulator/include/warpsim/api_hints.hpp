#pragma once

// Hints and settings, which on a card change how fast a program is. Here they are checked, and kept
// for the calls that ask for them.

#include <warpsim/api_types.hpp>

inline constexpr int cudaCpuDeviceId = -1, cudaInvalidDeviceId = -2;
inline constexpr unsigned cudaMemAttachSingle = 4, cudaInitDeviceFlagsAreValid = 1;

enum cudaSharedMemConfig {
    cudaSharedMemBankSizeDefault,
    cudaSharedMemBankSizeFourByte,
    cudaSharedMemBankSizeEightByte
};
enum cudaLimit {
    cudaLimitStackSize,
    cudaLimitPrintfFifoSize,
    cudaLimitMallocHeapSize,
    cudaLimitMaxL2FetchGranularity = 5,
    cudaLimitPersistingL2CacheSize
};
enum cudaMemoryAdvise {
    cudaMemAdviseSetReadMostly = 1,
    cudaMemAdviseUnsetReadMostly,
    cudaMemAdviseSetPreferredLocation,
    cudaMemAdviseUnsetPreferredLocation,
    cudaMemAdviseSetAccessedBy,
    cudaMemAdviseUnsetAccessedBy
};
enum cudaMemLocationType {
    cudaMemLocationTypeInvalid,
    cudaMemLocationTypeNone = 0,
    cudaMemLocationTypeDevice,
    cudaMemLocationTypeHost
};

struct cudaMemLocation {
    cudaMemLocationType type;
    int id;
};

enum cudaAccessProperty {
    cudaAccessPropertyNormal,
    cudaAccessPropertyStreaming,
    cudaAccessPropertyPersisting
};

struct cudaAccessPolicyWindow {
    void* base_ptr;
    size_t num_bytes;
    float hitRatio;
    cudaAccessProperty hitProp, missProp;
};

enum cudaSynchronizationPolicy {
    cudaSyncPolicyAuto = 1,
    cudaSyncPolicySpin,
    cudaSyncPolicyYield,
    cudaSyncPolicyBlockingSync
};

// A stream's attributes are some of a launch's, and go by both names.
enum cudaLaunchAttributeID {
    cudaLaunchAttributeAccessPolicyWindow = 1,
    cudaLaunchAttributeSynchronizationPolicy = 3,
    cudaLaunchAttributePriority = 8,
    cudaStreamAttributeAccessPolicyWindow = cudaLaunchAttributeAccessPolicyWindow,
    cudaStreamAttributeSynchronizationPolicy = cudaLaunchAttributeSynchronizationPolicy,
    cudaStreamAttributePriority = cudaLaunchAttributePriority
};
union cudaLaunchAttributeValue {
    char pad[64];
    cudaAccessPolicyWindow accessPolicyWindow;
    cudaSynchronizationPolicy syncPolicy;
    int priority;
};
// Macros, so that C's `union cudaStreamAttrValue` compiles.
#define cudaStreamAttrID cudaLaunchAttributeID
#define cudaStreamAttrValue cudaLaunchAttributeValue

// Managed memory. CUDA 12 names a place by a device's number, CUDA 13 by a struct.
cudaError_t cudaMemPrefetchAsync(const void* start, size_t bytes, int device,
                                 cudaStream_t stream = nullptr);
cudaError_t cudaMemPrefetchAsync(const void* start, size_t bytes, cudaMemLocation place,
                                 unsigned flags, cudaStream_t stream = nullptr);
cudaError_t cudaMemAdvise(const void* start, size_t bytes, cudaMemoryAdvise advice, int device);
cudaError_t cudaMemAdvise(const void* start, size_t bytes, cudaMemoryAdvise advice,
                          cudaMemLocation place);
cudaError_t cudaStreamAttachMemAsync(cudaStream_t stream, void* start, size_t bytes = 0,
                                     unsigned flags = cudaMemAttachSingle);

// The device
cudaError_t cudaInitDevice(int device, unsigned device_flags, unsigned flags);
cudaError_t cudaSetDeviceFlags(unsigned flags);
cudaError_t cudaGetDeviceFlags(unsigned* flags);
cudaError_t cudaDeviceSetCacheConfig(cudaFuncCache preference);
cudaError_t cudaDeviceGetCacheConfig(cudaFuncCache* preference);
cudaError_t cudaDeviceSetLimit(cudaLimit limit, size_t value);
cudaError_t cudaDeviceGetLimit(size_t* value, cudaLimit limit);
cudaError_t cudaDeviceSetSharedMemConfig(cudaSharedMemConfig banks);
cudaError_t cudaDeviceGetSharedMemConfig(cudaSharedMemConfig* banks);
cudaError_t cudaCtxResetPersistingL2Cache();

// Streams
cudaError_t cudaDeviceGetStreamPriorityRange(int* least, int* greatest);
cudaError_t cudaStreamCreateWithPriority(cudaStream_t* stream, unsigned flags, int priority);
cudaError_t cudaStreamGetPriority(cudaStream_t stream, int* priority);
cudaError_t cudaStreamSetAttribute(cudaStream_t stream, cudaStreamAttrID attribute,
                                   const cudaStreamAttrValue* value);
cudaError_t cudaStreamGetAttribute(cudaStream_t stream, cudaStreamAttrID attribute,
                                   cudaStreamAttrValue* value);
cudaError_t cudaStreamCopyAttributes(cudaStream_t to, cudaStream_t from);

// Kernels
cudaError_t cudaFuncSetSharedMemConfig(const void* kernel, cudaSharedMemConfig banks);

template <class Kernel>
cudaError_t cudaFuncSetSharedMemConfig(Kernel* kernel, cudaSharedMemConfig banks) {
    return cudaFuncSetSharedMemConfig(reinterpret_cast<const void*>(kernel), banks);
}
