#pragma once

// What a program can ask about the device. runtime/device.cpp has the answers.

#include <stddef.h>

struct CUuuid_st {
    char bytes[16];
};
using CUuuid = CUuuid_st;
using cudaUUID_t = CUuuid_st;

struct cudaDeviceProp {
    // Which card it is
    char name[256];
    cudaUUID_t uuid;
    char luid[8];
    unsigned luidDeviceNodeMask, gpuPciDeviceID, gpuPciSubsystemID;
    int major, minor, pciBusID, pciDeviceID, pciDomainID;
    int integrated, isMultiGpuBoard, multiGpuBoardGroupID, tccDriver, mpsEnabled;
    int deviceNumaConfig, deviceNumaId, hostNumaId;

    // Launches
    int multiProcessorCount, warpSize, regsPerBlock, regsPerMultiprocessor;
    int maxThreadsPerBlock, maxThreadsPerMultiProcessor, maxBlocksPerMultiProcessor;
    int maxThreadsDim[3], maxGridSize[3];
    int concurrentKernels, asyncEngineCount, streamPrioritiesSupported, computePreemptionSupported;
    int cooperativeLaunch, clusterLaunch, unifiedFunctionPointers;

    // Memory and caches
    size_t totalGlobalMem, totalConstMem, memPitch;
    size_t sharedMemPerBlock, sharedMemPerBlockOptin, sharedMemPerMultiprocessor,
        reservedSharedMemPerBlock;
    int memoryBusWidth, ECCEnabled, memoryPoolsSupported;
    int l2CacheSize, persistingL2CacheMaxSize, accessPolicyMaxWindowSize;
    int globalL1CacheSupported, localL1CacheSupported;

    // Memory that is shared with the host
    int canMapHostMemory, unifiedAddressing, managedMemory, concurrentManagedAccess;
    int directManagedMemAccessFromHost, hostNativeAtomicSupported;
    int pageableMemoryAccess, pageableMemoryAccessUsesHostPageTables;
    int hostRegisterSupported, hostRegisterReadOnlySupported, canUseHostPointerForRegisteredMem;

    // Sharing with other processes and devices
    int ipcEventSupported, hostNumaMultinodeIpcSupported, timelineSemaphoreInteropSupported;
    int gpuDirectRDMASupported, gpuDirectRDMAWritesOrdering;
    unsigned gpuDirectRDMAFlushWritesOptions, memoryPoolSupportedHandleTypes;

    // Textures and surfaces
    size_t textureAlignment, texturePitchAlignment, surfaceAlignment;
    int maxTexture1D, maxTexture1DMipmap, maxTexture1DLayered[2];
    int maxTexture2D[2], maxTexture2DMipmap[2], maxTexture2DLayered[3];
    int maxTexture2DLinear[3], maxTexture2DGather[2], maxTexture3D[3], maxTexture3DAlt[3];
    int maxTextureCubemap, maxTextureCubemapLayered[2];
    int maxSurface1D, maxSurface1DLayered[2], maxSurface2D[2], maxSurface2DLayered[3];
    int maxSurface3D[3], maxSurfaceCubemap, maxSurfaceCubemapLayered[2];
    int sparseCudaArraySupported, deferredMappingCudaArraySupported;

    // CUDA 12 has these, and CUDA 13 does not.
    int clockRate, memoryClockRate, deviceOverlap, kernelExecTimeoutEnabled, computeMode;
    int maxTexture1DLinear, cooperativeMultiDeviceLaunch, singleToDoublePrecisionPerfRatio;
};

// Each attribute's name, number and value. Most are another way to ask for a field of the
// cudaDeviceProp `it`, so the two cannot disagree.
#define __WARPSIM_ATTRIBUTES(X)                                                                \
    X(cudaDevAttrMaxThreadsPerBlock, 1, it.maxThreadsPerBlock)                                 \
    X(cudaDevAttrMaxBlockDimX, 2, it.maxThreadsDim[0])                                         \
    X(cudaDevAttrMaxBlockDimY, 3, it.maxThreadsDim[1])                                         \
    X(cudaDevAttrMaxBlockDimZ, 4, it.maxThreadsDim[2])                                         \
    X(cudaDevAttrMaxGridDimX, 5, it.maxGridSize[0])                                            \
    X(cudaDevAttrMaxGridDimY, 6, it.maxGridSize[1])                                            \
    X(cudaDevAttrMaxGridDimZ, 7, it.maxGridSize[2])                                            \
    X(cudaDevAttrMaxSharedMemoryPerBlock, 8, it.sharedMemPerBlock)                             \
    X(cudaDevAttrTotalConstantMemory, 9, it.totalConstMem)                                     \
    X(cudaDevAttrWarpSize, 10, it.warpSize)                                                    \
    X(cudaDevAttrMaxPitch, 11, it.memPitch)                                                    \
    X(cudaDevAttrMaxRegistersPerBlock, 12, it.regsPerBlock)                                    \
    X(cudaDevAttrClockRate, 13, it.clockRate)                                                  \
    X(cudaDevAttrTextureAlignment, 14, it.textureAlignment)                                    \
    X(cudaDevAttrGpuOverlap, 15, it.deviceOverlap)                                             \
    X(cudaDevAttrMultiProcessorCount, 16, it.multiProcessorCount)                              \
    X(cudaDevAttrKernelExecTimeout, 17, it.kernelExecTimeoutEnabled)                           \
    X(cudaDevAttrIntegrated, 18, it.integrated)                                                \
    X(cudaDevAttrCanMapHostMemory, 19, it.canMapHostMemory)                                    \
    X(cudaDevAttrComputeMode, 20, it.computeMode)                                              \
    X(cudaDevAttrMaxTexture1DWidth, 21, it.maxTexture1D)                                       \
    X(cudaDevAttrMaxTexture2DWidth, 22, it.maxTexture2D[0])                                    \
    X(cudaDevAttrMaxTexture2DHeight, 23, it.maxTexture2D[1])                                   \
    X(cudaDevAttrMaxTexture3DWidth, 24, it.maxTexture3D[0])                                    \
    X(cudaDevAttrMaxTexture3DHeight, 25, it.maxTexture3D[1])                                   \
    X(cudaDevAttrMaxTexture3DDepth, 26, it.maxTexture3D[2])                                    \
    X(cudaDevAttrMaxTexture2DLayeredWidth, 27, it.maxTexture2DLayered[0])                      \
    X(cudaDevAttrMaxTexture2DLayeredHeight, 28, it.maxTexture2DLayered[1])                     \
    X(cudaDevAttrMaxTexture2DLayeredLayers, 29, it.maxTexture2DLayered[2])                     \
    X(cudaDevAttrSurfaceAlignment, 30, it.surfaceAlignment)                                    \
    X(cudaDevAttrConcurrentKernels, 31, it.concurrentKernels)                                  \
    X(cudaDevAttrEccEnabled, 32, it.ECCEnabled)                                                \
    X(cudaDevAttrPciBusId, 33, it.pciBusID)                                                    \
    X(cudaDevAttrPciDeviceId, 34, it.pciDeviceID)                                              \
    X(cudaDevAttrTccDriver, 35, it.tccDriver)                                                  \
    X(cudaDevAttrMemoryClockRate, 36, it.memoryClockRate)                                      \
    X(cudaDevAttrGlobalMemoryBusWidth, 37, it.memoryBusWidth)                                  \
    X(cudaDevAttrL2CacheSize, 38, it.l2CacheSize)                                              \
    X(cudaDevAttrMaxThreadsPerMultiProcessor, 39, it.maxThreadsPerMultiProcessor)              \
    X(cudaDevAttrAsyncEngineCount, 40, it.asyncEngineCount)                                    \
    X(cudaDevAttrUnifiedAddressing, 41, it.unifiedAddressing)                                  \
    X(cudaDevAttrMaxTexture1DLayeredWidth, 42, it.maxTexture1DLayered[0])                      \
    X(cudaDevAttrMaxTexture1DLayeredLayers, 43, it.maxTexture1DLayered[1])                     \
    X(cudaDevAttrMaxTexture2DGatherWidth, 45, it.maxTexture2DGather[0])                        \
    X(cudaDevAttrMaxTexture2DGatherHeight, 46, it.maxTexture2DGather[1])                       \
    X(cudaDevAttrMaxTexture3DWidthAlt, 47, it.maxTexture3DAlt[0])                              \
    X(cudaDevAttrMaxTexture3DHeightAlt, 48, it.maxTexture3DAlt[1])                             \
    X(cudaDevAttrMaxTexture3DDepthAlt, 49, it.maxTexture3DAlt[2])                              \
    X(cudaDevAttrPciDomainId, 50, it.pciDomainID)                                              \
    X(cudaDevAttrTexturePitchAlignment, 51, it.texturePitchAlignment)                          \
    X(cudaDevAttrMaxTextureCubemapWidth, 52, it.maxTextureCubemap)                             \
    X(cudaDevAttrMaxTextureCubemapLayeredWidth, 53, it.maxTextureCubemapLayered[0])            \
    X(cudaDevAttrMaxTextureCubemapLayeredLayers, 54, it.maxTextureCubemapLayered[1])           \
    X(cudaDevAttrMaxSurface1DWidth, 55, it.maxSurface1D)                                       \
    X(cudaDevAttrMaxSurface2DWidth, 56, it.maxSurface2D[0])                                    \
    X(cudaDevAttrMaxSurface2DHeight, 57, it.maxSurface2D[1])                                   \
    X(cudaDevAttrMaxSurface3DWidth, 58, it.maxSurface3D[0])                                    \
    X(cudaDevAttrMaxSurface3DHeight, 59, it.maxSurface3D[1])                                   \
    X(cudaDevAttrMaxSurface3DDepth, 60, it.maxSurface3D[2])                                    \
    X(cudaDevAttrMaxSurface1DLayeredWidth, 61, it.maxSurface1DLayered[0])                      \
    X(cudaDevAttrMaxSurface1DLayeredLayers, 62, it.maxSurface1DLayered[1])                     \
    X(cudaDevAttrMaxSurface2DLayeredWidth, 63, it.maxSurface2DLayered[0])                      \
    X(cudaDevAttrMaxSurface2DLayeredHeight, 64, it.maxSurface2DLayered[1])                     \
    X(cudaDevAttrMaxSurface2DLayeredLayers, 65, it.maxSurface2DLayered[2])                     \
    X(cudaDevAttrMaxSurfaceCubemapWidth, 66, it.maxSurfaceCubemap)                             \
    X(cudaDevAttrMaxSurfaceCubemapLayeredWidth, 67, it.maxSurfaceCubemapLayered[0])            \
    X(cudaDevAttrMaxSurfaceCubemapLayeredLayers, 68, it.maxSurfaceCubemapLayered[1])           \
    X(cudaDevAttrMaxTexture1DLinearWidth, 69, it.maxTexture1DLinear)                           \
    X(cudaDevAttrMaxTexture2DLinearWidth, 70, it.maxTexture2DLinear[0])                        \
    X(cudaDevAttrMaxTexture2DLinearHeight, 71, it.maxTexture2DLinear[1])                       \
    X(cudaDevAttrMaxTexture2DLinearPitch, 72, it.maxTexture2DLinear[2])                        \
    X(cudaDevAttrMaxTexture2DMipmappedWidth, 73, it.maxTexture2DMipmap[0])                     \
    X(cudaDevAttrMaxTexture2DMipmappedHeight, 74, it.maxTexture2DMipmap[1])                    \
    X(cudaDevAttrComputeCapabilityMajor, 75, it.major)                                         \
    X(cudaDevAttrComputeCapabilityMinor, 76, it.minor)                                         \
    X(cudaDevAttrMaxTexture1DMipmappedWidth, 77, it.maxTexture1DMipmap)                        \
    X(cudaDevAttrStreamPrioritiesSupported, 78, it.streamPrioritiesSupported)                  \
    X(cudaDevAttrGlobalL1CacheSupported, 79, it.globalL1CacheSupported)                        \
    X(cudaDevAttrLocalL1CacheSupported, 80, it.localL1CacheSupported)                          \
    X(cudaDevAttrMaxSharedMemoryPerMultiprocessor, 81, it.sharedMemPerMultiprocessor)          \
    X(cudaDevAttrMaxRegistersPerMultiprocessor, 82, it.regsPerMultiprocessor)                  \
    X(cudaDevAttrManagedMemory, 83, it.managedMemory)                                          \
    X(cudaDevAttrIsMultiGpuBoard, 84, it.isMultiGpuBoard)                                      \
    X(cudaDevAttrMultiGpuBoardGroupID, 85, it.multiGpuBoardGroupID)                            \
    X(cudaDevAttrHostNativeAtomicSupported, 86, it.hostNativeAtomicSupported)                  \
    X(cudaDevAttrSingleToDoublePrecisionPerfRatio, 87, it.singleToDoublePrecisionPerfRatio)    \
    X(cudaDevAttrPageableMemoryAccess, 88, it.pageableMemoryAccess)                            \
    X(cudaDevAttrConcurrentManagedAccess, 89, it.concurrentManagedAccess)                      \
    X(cudaDevAttrComputePreemptionSupported, 90, it.computePreemptionSupported)                \
    X(cudaDevAttrCanUseHostPointerForRegisteredMem, 91, it.canUseHostPointerForRegisteredMem)  \
    X(cudaDevAttrCooperativeLaunch, 95, it.cooperativeLaunch)                                  \
    X(cudaDevAttrCooperativeMultiDeviceLaunch, 96, it.cooperativeMultiDeviceLaunch)            \
    X(cudaDevAttrMaxSharedMemoryPerBlockOptin, 97, it.sharedMemPerBlockOptin)                  \
    X(cudaDevAttrCanFlushRemoteWrites, 98, 0)                                                  \
    X(cudaDevAttrHostRegisterSupported, 99, it.hostRegisterSupported)                          \
    X(cudaDevAttrPageableMemoryAccessUsesHostPageTables, 100,                                  \
      it.pageableMemoryAccessUsesHostPageTables)                                               \
    X(cudaDevAttrDirectManagedMemAccessFromHost, 101, it.directManagedMemAccessFromHost)       \
    X(cudaDevAttrMaxBlocksPerMultiprocessor, 106, it.maxBlocksPerMultiProcessor)               \
    X(cudaDevAttrMaxPersistingL2CacheSize, 108, it.persistingL2CacheMaxSize)                   \
    X(cudaDevAttrMaxAccessPolicyWindowSize, 109, it.accessPolicyMaxWindowSize)                 \
    X(cudaDevAttrReservedSharedMemoryPerBlock, 111, it.reservedSharedMemPerBlock)              \
    X(cudaDevAttrSparseCudaArraySupported, 112, it.sparseCudaArraySupported)                   \
    X(cudaDevAttrHostRegisterReadOnlySupported, 113, it.hostRegisterReadOnlySupported)         \
    X(cudaDevAttrTimelineSemaphoreInteropSupported, 114, it.timelineSemaphoreInteropSupported) \
    X(cudaDevAttrMemoryPoolsSupported, 115, it.memoryPoolsSupported)                           \
    X(cudaDevAttrGPUDirectRDMASupported, 116, it.gpuDirectRDMASupported)                       \
    X(cudaDevAttrGPUDirectRDMAFlushWritesOptions, 117, it.gpuDirectRDMAFlushWritesOptions)     \
    X(cudaDevAttrGPUDirectRDMAWritesOrdering, 118, it.gpuDirectRDMAWritesOrdering)             \
    X(cudaDevAttrMemoryPoolSupportedHandleTypes, 119, it.memoryPoolSupportedHandleTypes)       \
    X(cudaDevAttrClusterLaunch, 120, it.clusterLaunch)                                         \
    X(cudaDevAttrDeferredMappingCudaArraySupported, 121, it.deferredMappingCudaArraySupported) \
    X(cudaDevAttrIpcEventSupport, 125, it.ipcEventSupported)                                   \
    X(cudaDevAttrMemSyncDomainCount, 126, 1)                                                   \
    X(cudaDevAttrNumaConfig, 130, it.deviceNumaConfig)                                         \
    X(cudaDevAttrNumaId, 131, it.deviceNumaId)                                                 \
    X(cudaDevAttrMpsEnabled, 133, it.mpsEnabled)                                               \
    X(cudaDevAttrHostNumaId, 134, it.hostNumaId)                                               \
    X(cudaDevAttrD3D12CigSupported, 135, 0)                                                    \
    X(cudaDevAttrVulkanCigSupported, 138, 0)                                                   \
    X(cudaDevAttrGpuPciDeviceId, 139, it.gpuPciDeviceID)                                       \
    X(cudaDevAttrGpuPciSubsystemId, 140, it.gpuPciSubsystemID)                                 \
    X(cudaDevAttrHostNumaMemoryPoolsSupported, 142, 0)                                         \
    X(cudaDevAttrHostNumaMultinodeIpcSupported, 143, it.hostNumaMultinodeIpcSupported)         \
    X(cudaDevAttrHostMemoryPoolsSupported, 144, 0)                                             \
    X(cudaDevAttrOnlyPartialHostNativeAtomicSupported, 147, 0)

#define __WARPSIM_ENUMERATOR(name, number, value) name = (number),
enum cudaDeviceAttr : int { __WARPSIM_ATTRIBUTES(__WARPSIM_ENUMERATOR) cudaDevAttrMax };
#undef __WARPSIM_ENUMERATOR
