// The calls of <warpsim/api_extras.hpp>. Most check their arguments and have nothing more to do.

#include <atomic>
#include <initializer_list>
#include <warpsim/api_extras.hpp>

#include "heap.hpp"
#include "kernel_heap.hpp"
#include "limits.hpp"
#include "status.hpp"
#include "streams.hpp"

using namespace warpsim;

namespace {

// CUDA's defaults for the stack and for printf, which bind nothing.
std::atomic<size_t> device_limits[] = {1024, 1 << 20};

int device_at(cudaMemLocation place) {
    return place.type == cudaMemLocationTypeHost ? cudaCpuDeviceId : place.id;
}

cudaError_t check_hint(const void* start, int device, cudaStream_t stream = nullptr) {
    if (device != 0 && device != cudaCpuDeviceId) return no_such_device(device);
    if (const cudaError_t error = check_stream(stream)) return error;
    // A __managed__ variable is not known to the heap.
    const heap::Kind kind = heap::locate(start).kind;
    return require(start != nullptr && (kind == heap::Kind::managed ||
                                        kind == heap::Kind::unknown || kind == heap::Kind::symbol),
                   "the memory is not managed\nAllocate it with cudaMallocManaged, or leave this "
                   "call out.");
}

cudaError_t check_limit(cudaLimit limit) {
    return require(limit <= cudaLimitMallocHeapSize, "there is no such limit");
}

cudaError_t no_peer() {
    return fail(cudaErrorInvalidDevice, "there is only one device, which is not its own peer");
}

}  // namespace

cudaError_t cudaMemPrefetchAsync(const void* start, size_t /*bytes*/, int device,
                                 cudaStream_t stream) {
    return check_hint(start, device, stream);
}

cudaError_t cudaMemPrefetchAsync(const void* start, size_t /*bytes*/, cudaMemLocation place,
                                 unsigned flags, cudaStream_t stream) {
    return flags == 0 ? check_hint(start, device_at(place), stream)
                      : require(false, "the flags are not 0");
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
    return check_hint(start, 0, stream);
}

cudaError_t cudaChooseDevice(int* device, const cudaDeviceProp* /*wanted*/) {
    return answer(device, 0);
}

cudaError_t cudaDeviceSetLimit(cudaLimit limit, size_t value) {
    if (const cudaError_t error = check_limit(limit)) return error;
    if (limit == cudaLimitMallocHeapSize) return kernel_heap::set_limit(value);
    device_limits[limit] = value;
    return cudaSuccess;
}

cudaError_t cudaDeviceGetLimit(size_t* value, cudaLimit limit) {
    if (const cudaError_t error = check_limit(limit)) return error;
    return answer(value, limit == cudaLimitMallocHeapSize ? kernel_heap::limit()
                                                          : device_limits[limit].load());
}

cudaError_t cudaDeviceSetSharedMemConfig(cudaSharedMemConfig /*banks*/) {
    return sticky_error();
}

cudaError_t cudaDeviceGetSharedMemConfig(cudaSharedMemConfig* banks) {
    return answer(banks, cudaSharedMemBankSizeFourByte);
}

cudaError_t cudaDeviceCanAccessPeer(int* can, int device, int peer) {
    return device == 0 && peer == 0 ? answer(can, 0) : no_peer();
}

cudaError_t cudaDeviceEnablePeerAccess(int /*peer*/, unsigned /*flags*/) {
    return no_peer();
}

cudaError_t cudaDeviceDisablePeerAccess(int /*peer*/) {
    return no_peer();
}

cudaError_t cudaMemcpyPeer(void* to, int to_device, const void* from, int from_device,
                           size_t bytes) {
    return to_device == 0 && from_device == 0
               ? cudaMemcpy(to, from, bytes, cudaMemcpyDeviceToDevice)
               : no_peer();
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
    const cudaError_t error = callback != nullptr && flags == 0
                                  ? cudaStreamSynchronize(stream)
                                  : require(false, "the callback is null, or the flags are not 0");
    if (error == cudaSuccess) {
        callback(stream, cudaSuccess, argument);
    }
    return error;
}

cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, const void* kernel) {
    return kernel != nullptr ? answer(attributes, {0, 0, 0, limits::threads_per_block, 0, 90, 90})
                             : fail(cudaErrorInvalidDeviceFunction, "the kernel is null");
}

// The largest block that keeps the most threads on a multiprocessor, and the grid that fills them
// all.
cudaError_t cudaOccupancyMaxPotentialBlockSize(int* grid_size, int* block_size, const void* kernel,
                                               size_t shared_bytes, int most_threads) {
    if (grid_size == nullptr || block_size == nullptr || kernel == nullptr || most_threads < 0) {
        return fail(cudaErrorInvalidValue, "a pointer is null, or the limit is negative");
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
