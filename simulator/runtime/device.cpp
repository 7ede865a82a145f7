// What the simulated device says about itself.

#include <cuda_runtime.h>

#include <cstdio>

#include "limits.hpp"
#include "status.hpp"

using namespace warpsim;

namespace {

// Fixed, so that a grid sized from it gives the same results on every machine.
constexpr int multiprocessors = 4;
constexpr int l2_bytes = 1 << 20;
constexpr int kilohertz = 1000000;

struct Attribute {
    cudaDeviceAttr name;
    int value;
};

constexpr Attribute device_attributes[] = {
    {cudaDevAttrMaxThreadsPerBlock, limits::threads_per_block},
    {cudaDevAttrMaxBlockDimX, limits::threads_per_block},
    {cudaDevAttrMaxBlockDimY, limits::threads_per_block},
    {cudaDevAttrMaxBlockDimZ, limits::block_depth},
    {cudaDevAttrMaxGridDimX, limits::grid_width},
    {cudaDevAttrMaxGridDimY, limits::grid_height},
    {cudaDevAttrMaxGridDimZ, limits::grid_height},
    {cudaDevAttrMaxSharedMemoryPerBlock, limits::shared_bytes},
    {cudaDevAttrTotalConstantMemory, limits::constant_bytes},
    {cudaDevAttrWarpSize, 32},
    {cudaDevAttrMaxPitch, limits::pitch},
    {cudaDevAttrMaxRegistersPerBlock, limits::registers},
    {cudaDevAttrClockRate, kilohertz},
    {cudaDevAttrTextureAlignment, limits::alignment},
    {cudaDevAttrMultiProcessorCount, multiprocessors},
    {cudaDevAttrKernelExecTimeout, 0},
    {cudaDevAttrIntegrated, 0},
    {cudaDevAttrCanMapHostMemory, 1},
    {cudaDevAttrComputeMode, 0},
    {cudaDevAttrMaxTexture1DWidth, limits::texture_width},
    {cudaDevAttrMaxTexture2DWidth, limits::texture_width},
    {cudaDevAttrMaxTexture2DHeight, limits::texture_height},
    {cudaDevAttrConcurrentKernels, 0},
    {cudaDevAttrMemoryClockRate, kilohertz},
    {cudaDevAttrGlobalMemoryBusWidth, 64},
    {cudaDevAttrL2CacheSize, l2_bytes},
    {cudaDevAttrMaxThreadsPerMultiProcessor, limits::threads_per_multiprocessor},
    {cudaDevAttrAsyncEngineCount, 0},
    {cudaDevAttrUnifiedAddressing, 1},
    {cudaDevAttrTexturePitchAlignment, limits::texture_pitch_alignment},
    {cudaDevAttrMaxSurface2DWidth, limits::texture_width},
    {cudaDevAttrMaxSurface2DHeight, limits::texture_height},
    {cudaDevAttrMaxTexture1DLinearWidth, limits::linear_texture_width},
    {cudaDevAttrMaxTexture2DLinearWidth, limits::texture_width},
    {cudaDevAttrMaxTexture2DLinearHeight, limits::pitched_texture_height},
    {cudaDevAttrMaxTexture2DLinearPitch, limits::texture_pitch},
    {cudaDevAttrComputeCapabilityMajor, 9},
    {cudaDevAttrComputeCapabilityMinor, 0},
    {cudaDevAttrMaxSharedMemoryPerMultiprocessor, limits::shared_bytes_per_multiprocessor},
    {cudaDevAttrMaxRegistersPerMultiprocessor, limits::registers},
    {cudaDevAttrManagedMemory, 1},
    {cudaDevAttrConcurrentManagedAccess, 1},
    {cudaDevAttrCooperativeLaunch, 0},
    {cudaDevAttrGpuOverlap, 0},
    {cudaDevAttrEccEnabled, 0},
    {cudaDevAttrPciBusId, 0},
    {cudaDevAttrPciDeviceId, 0},
    {cudaDevAttrPageableMemoryAccess, 0},
    {cudaDevAttrMaxSharedMemoryPerBlockOptin, limits::shared_bytes_opt_in},
    {cudaDevAttrMaxBlocksPerMultiprocessor, limits::blocks_per_multiprocessor},
    {cudaDevAttrReservedSharedMemoryPerBlock, limits::shared_bytes_reserved},
};

// -1 for an attribute that does not exist.
int value_of(cudaDeviceAttr name) {
    for (const Attribute& attribute : device_attributes) {
        if (attribute.name == name) {
            return attribute.value;
        }
    }
    return -1;
}

cudaDeviceProp describe_device() {
    cudaDeviceProp device{};
    std::snprintf(device.name, sizeof device.name, "warpsim (CPU simulator, not a GPU)");
    device.totalGlobalMem = limits::device_bytes();
    device.totalConstMem = limits::constant_bytes;
    device.memPitch = limits::pitch;
    device.textureAlignment = limits::alignment;
    device.texturePitchAlignment = limits::texture_pitch_alignment;
    device.sharedMemPerBlock = limits::shared_bytes;
    device.sharedMemPerBlockOptin = limits::shared_bytes_opt_in;
    device.sharedMemPerMultiprocessor = limits::shared_bytes_per_multiprocessor;
    device.reservedSharedMemPerBlock = limits::shared_bytes_reserved;
    device.major = value_of(cudaDevAttrComputeCapabilityMajor);
    device.minor = value_of(cudaDevAttrComputeCapabilityMinor);
    device.multiProcessorCount = multiprocessors;
    device.warpSize = value_of(cudaDevAttrWarpSize);
    device.l2CacheSize = l2_bytes;
    device.memoryBusWidth = value_of(cudaDevAttrGlobalMemoryBusWidth);
    device.regsPerBlock = device.regsPerMultiprocessor = limits::registers;
    device.maxThreadsPerBlock = limits::threads_per_block;
    device.maxThreadsPerMultiProcessor = limits::threads_per_multiprocessor;
    device.maxBlocksPerMultiProcessor = limits::blocks_per_multiprocessor;
    device.maxThreadsDim[0] = device.maxThreadsDim[1] = limits::threads_per_block;
    device.maxThreadsDim[2] = limits::block_depth;
    device.maxGridSize[0] = limits::grid_width;
    device.maxGridSize[1] = device.maxGridSize[2] = limits::grid_height;
    device.maxTexture1D = device.maxTexture2D[0] = device.maxSurface2D[0] = limits::texture_width;
    device.maxTexture2D[1] = device.maxSurface2D[1] = limits::texture_height;
    device.maxTexture2DLinear[0] = limits::texture_width;
    device.maxTexture2DLinear[1] = limits::pitched_texture_height;
    device.maxTexture2DLinear[2] = limits::texture_pitch;
    device.canMapHostMemory = device.unifiedAddressing = 1;
    device.managedMemory = device.concurrentManagedAccess = 1;
    device.clockRate = device.memoryClockRate = kilohertz;
    device.maxTexture1DLinear = limits::linear_texture_width;
    device.surfaceAlignment = limits::alignment;
    return device;
}

}  // namespace

cudaError_t cudaGetDeviceCount(int* count) {
    return answer(count, 1);
}

cudaError_t cudaGetDevice(int* device) {
    return answer(device, 0);
}

cudaError_t cudaSetDevice(int device) {
    return device == 0 ? cudaSuccess : no_such_device(device);
}

cudaError_t cudaSetDeviceFlags(unsigned /*flags*/) {
    return sticky_error();
}

cudaError_t cudaDeviceSetCacheConfig(cudaFuncCache /*preference*/) {
    return sticky_error();
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int device) {
    return device == 0 ? answer(properties, describe_device()) : no_such_device(device);
}

cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int device) {
    if (device != 0) {
        return no_such_device(device);
    }
    const int found = value_of(attribute);
    return found >= 0 ? answer(value, found)
                      : fail(cudaErrorInvalidValue, "there is no attribute %d", attribute);
}

cudaError_t cudaDriverGetVersion(int* version) {
    return answer(version, CUDART_VERSION);
}

cudaError_t cudaRuntimeGetVersion(int* version) {
    return answer(version, CUDART_VERSION);
}
