// The calls of <warpsim/api_extras.hpp>. Most check their arguments and have nothing more to do.

#include <atomic>
#include <initializer_list>
#include <warpsim/api_extras.hpp>

#include "limits.hpp"
#include "status.hpp"

using namespace warpsim;

namespace {

// CUDA's defaults, in the order of cudaLimit. Only the last binds anything: the size of one
// malloc in a kernel.
std::atomic<size_t> device_limits[] = {1024, 1 << 20, 8 << 20};

int device_at(cudaMemLocation place) {
    return place.type == cudaMemLocationTypeHost ? cudaCpuDeviceId : place.id;
}

cudaError_t check_hint(const void* start, int device) {
    return device == 0 || device == cudaCpuDeviceId ? require(start != nullptr)
                                                    : require(false, cudaErrorInvalidDevice);
}

}  // namespace

cudaError_t cudaMemPrefetchAsync(const void* start, size_t /*bytes*/, int device,
                                 cudaStream_t /*stream*/) {
    return check_hint(start, device);
}

cudaError_t cudaMemPrefetchAsync(const void* start, size_t /*bytes*/, cudaMemLocation place,
                                 unsigned flags, cudaStream_t /*stream*/) {
    return flags == 0 ? check_hint(start, device_at(place)) : require(false);
}

cudaError_t cudaMemAdvise(const void* start, size_t /*bytes*/, cudaMemoryAdvise /*advice*/,
                          int device) {
    return check_hint(start, device);
}

cudaError_t cudaMemAdvise(const void* start, size_t /*bytes*/, cudaMemoryAdvise /*advice*/,
                          cudaMemLocation place) {
    return check_hint(start, device_at(place));
}

cudaError_t cudaStreamAttachMemAsync(cudaStream_t stream, void* start, size_t /*bytes*/,
                                     unsigned /*flags*/) {
    return start != nullptr ? cudaStreamSynchronize(stream) : require(false);
}

cudaError_t cudaChooseDevice(int* device, const cudaDeviceProp* /*wanted*/) {
    return answer(device, 0);
}

cudaError_t cudaDeviceSetLimit(cudaLimit limit, size_t value) {
    const cudaError_t error = require(limit <= cudaLimitMallocHeapSize);
    if (error == cudaSuccess) {
        device_limits[limit] = value;
    }
    return error;
}

cudaError_t cudaDeviceGetLimit(size_t* value, cudaLimit limit) {
    return limit <= cudaLimitMallocHeapSize ? answer(value, device_limits[limit].load())
                                            : require(false);
}

cudaError_t cudaDeviceSetSharedMemConfig(cudaSharedMemConfig /*banks*/) {
    return require(true);
}

cudaError_t cudaDeviceGetSharedMemConfig(cudaSharedMemConfig* banks) {
    return answer(banks, cudaSharedMemBankSizeFourByte);
}

// There is one device, and a device is not its own peer.
cudaError_t cudaDeviceCanAccessPeer(int* can, int device, int peer) {
    return device == 0 && peer == 0 ? answer(can, 0) : record(cudaErrorInvalidDevice);
}

cudaError_t cudaDeviceEnablePeerAccess(int /*peer*/, unsigned /*flags*/) {
    return record(cudaErrorInvalidDevice);
}

cudaError_t cudaDeviceDisablePeerAccess(int /*peer*/) {
    return record(cudaErrorInvalidDevice);
}

cudaError_t cudaMemcpyPeer(void* to, int to_device, const void* from, int from_device,
                           size_t bytes) {
    return to_device == 0 && from_device == 0
               ? cudaMemcpy(to, from, bytes, cudaMemcpyDeviceToDevice)
               : record(cudaErrorInvalidDevice);
}

cudaError_t cudaThreadSynchronize() {
    return cudaDeviceSynchronize();
}

cudaError_t cudaThreadExit() {
    return cudaDeviceReset();
}

// A range of 0 to 0 is how a device says that it has no priorities.
cudaError_t cudaDeviceGetStreamPriorityRange(int* least, int* greatest) {
    for (int* priority : {least, greatest}) {
        if (priority != nullptr) {
            *priority = 0;
        }
    }
    return cudaSuccess;
}

cudaError_t cudaStreamCreateWithPriority(cudaStream_t* stream, unsigned flags, int /*priority*/) {
    return cudaStreamCreateWithFlags(stream, flags);
}

cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback,
                                  void* argument, unsigned flags) {
    const cudaError_t error =
        callback != nullptr && flags == 0 ? cudaStreamSynchronize(stream) : require(false);
    if (error == cudaSuccess) {
        callback(stream, cudaSuccess, argument);
    }
    return error;
}

cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, const void* kernel) {
    return kernel != nullptr ? answer(attributes, {0, 0, 0, limits::threads_per_block, 0, 90, 90})
                             : record(cudaErrorInvalidDeviceFunction);
}

// The largest block that keeps the most threads on a multiprocessor, and the grid that fills them
// all.
cudaError_t cudaOccupancyMaxPotentialBlockSize(int* grid_size, int* block_size, const void* kernel,
                                               size_t shared_bytes, int most_threads) {
    if (grid_size == nullptr || block_size == nullptr || kernel == nullptr || most_threads < 0) {
        return record(cudaErrorInvalidValue);
    }
    const bool limited = most_threads != 0 && most_threads < limits::threads_per_block;
    int best_blocks = 0;
    *block_size = 0;
    for (int size = limited ? most_threads : limits::threads_per_block; size > 0;
         size = (size - 1) / 32 * 32) {
        int blocks = 0;
        cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel, size, shared_bytes);
        if (blocks * size > best_blocks * *block_size) {
            best_blocks = blocks;
            *block_size = size;
        }
    }
    const cudaError_t error = cudaDeviceGetAttribute(grid_size, cudaDevAttrMultiProcessorCount, 0);
    *grid_size *= best_blocks;
    return error;
}
