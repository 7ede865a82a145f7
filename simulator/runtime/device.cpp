// What the simulated device says about itself.

#include <cuda_runtime.h>

#include <cstdio>
#include <cstring>

#include "limits.hpp"
#include "status.hpp"

using namespace warpsim;

namespace {

constexpr int l2_bytes = 1 << 20;
constexpr int kilohertz = 1000000;

// What is not simulated, such as 3D textures and clusters, is left at zero.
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
    device.major = 9;
    device.minor = 0;
    device.multiProcessorCount = limits::multiprocessors();
    device.warpSize = 32;
    device.l2CacheSize = l2_bytes;
    device.memoryBusWidth = 64;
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
    device.maxSurface1D = 32768;
    device.hostRegisterSupported = device.canUseHostPointerForRegisteredMem = 1;
    device.memoryPoolsSupported = 1;  // Programs ask this before they call cudaMallocAsync.
    device.deviceNumaId = -1;
    device.uuid = {"warpsim"};

    // As on an H100. Work that may overlap need not, so doing it in turn keeps this promise.
    device.deviceOverlap = device.concurrentKernels = device.streamPrioritiesSupported = 1;
    device.asyncEngineCount = 3;
    device.globalL1CacheSupported = device.localL1CacheSupported = 1;
    device.persistingL2CacheMaxSize = l2_bytes / 8 * 5;
    device.accessPolicyMaxWindowSize = limits::access_window_bytes;
    device.singleToDoublePrecisionPerfRatio = 2;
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

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int device) {
    return device == 0 ? answer(properties, describe_device()) : no_such_device(device);
}

cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int device) {
    if (device != 0) {
        return no_such_device(device);
    }
    static const cudaDeviceProp it = describe_device();
#define ROW(name, number, field) {name, static_cast<int>(field)},
    static const int table[][2] = {__WARPSIM_ATTRIBUTES(ROW)};
#undef ROW
    for (const auto& [name, found] : table) {
        if (name == attribute) return answer(value, found);
    }
    return fail(cudaErrorInvalidValue, "there is no attribute %d", attribute);
}

cudaError_t cudaDeviceGetPCIBusId(char* text, int length, int device) {
    if (device != 0) return no_such_device(device);
    const bool fits =
        text != nullptr && length > 0 && std::snprintf(text, length, "0000:00:00.0") < length;
    return require(fits, "the text needs room for 13 characters");
}

cudaError_t cudaDeviceGetByPCIBusId(int* device, const char* text) {
    if (text == nullptr || *text == '\0') return require(false, "the text is null or empty");
    return text[std::strspn(text, "0:.")] == '\0'
               ? answer(device, 0)
               : fail(cudaErrorInvalidDevice, "there is no device at %s", text);
}

cudaError_t cudaDeviceGetTexture1DLinearMaxWidth(size_t* texels,
                                                 const cudaChannelFormatDesc* /*format*/,
                                                 int device) {
    return device == 0 ? answer<size_t>(texels, limits::linear_texture_width)
                       : no_such_device(device);
}

cudaError_t cudaDriverGetVersion(int* version) {
    return answer(version, CUDART_VERSION);
}

cudaError_t cudaRuntimeGetVersion(int* version) {
    return answer(version, CUDART_VERSION);
}
