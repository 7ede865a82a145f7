// The calls of <warpsim/api_extras.hpp>. Most check their arguments and have nothing more to do.

#include <warpsim/api_extras.hpp>

#include "limits.hpp"
#include "status.hpp"
#include "streams.hpp"

using namespace warpsim;

namespace {

cudaError_t no_peer() {
    return fail(cudaErrorInvalidDevice, "there is only one device, which is not its own peer");
}

}  // namespace

cudaError_t cudaChooseDevice(int* device, const cudaDeviceProp* /*wanted*/) {
    return answer(device, 0);
}

cudaError_t cudaSetValidDevices(int* devices, int count) {
    if (count < 0 || (count > 0 && devices == nullptr))
        return require(false, "the list is null, or its length is negative");
    for (int i = 0; i < count; ++i) {
        if (devices[i] != 0) return no_such_device(devices[i]);
    }
    return cudaSuccess;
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

cudaError_t cudaMemcpyPeerAsync(void* to, int to_device, const void* from, int from_device,
                                size_t bytes, cudaStream_t stream) {
    return to_device == 0 && from_device == 0
               ? cudaMemcpyAsync(to, from, bytes, cudaMemcpyDeviceToDevice, stream)
               : no_peer();
}

cudaError_t cudaThreadSynchronize() {
    return cudaDeviceSynchronize();
}

cudaError_t cudaThreadExit() {
    return cudaDeviceReset();
}

cudaError_t cudaThreadSetLimit(cudaLimit limit, size_t value) {
    return cudaDeviceSetLimit(limit, value);
}

cudaError_t cudaThreadGetLimit(size_t* value, cudaLimit limit) {
    return cudaDeviceGetLimit(value, limit);
}

cudaError_t cudaThreadSetCacheConfig(cudaFuncCache preference) {
    return cudaDeviceSetCacheConfig(preference);
}

cudaError_t cudaThreadGetCacheConfig(cudaFuncCache* preference) {
    return cudaDeviceGetCacheConfig(preference);
}

cudaError_t cudaStreamGetFlags(cudaStream_t stream, unsigned* flags) {
    if (const cudaError_t error = check_stream(stream)) return error;
    const bool blocks = stream_of(stream).kind != Stream::Kind::non_blocking;
    return answer(flags, blocks ? cudaStreamDefault : cudaStreamNonBlocking);
}

cudaError_t cudaStreamGetId(cudaStream_t stream, unsigned long long* id) {
    if (const cudaError_t error = check_stream(stream)) return error;
    return answer<unsigned long long>(id, stream_of(stream).number);
}

cudaError_t cudaStreamGetDevice(cudaStream_t stream, int* device) {
    if (const cudaError_t error = check_stream(stream)) return error;
    return answer(device, 0);
}

cudaError_t cudaEventRecordWithFlags(cudaEvent_t event, cudaStream_t stream, unsigned flags) {
    return flags == cudaEventRecordDefault
               ? cudaEventRecord(event, stream)
               : require(false, "the flags are not 0, and no graph is being captured",
                         flags == 1 ? cudaErrorIllegalState : cudaErrorInvalidValue);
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

// The largest block that keeps the most threads on a multiprocessor, and the grid that fills them
// all.
cudaError_t warpsim::best_block_size(int* grid_size, int* block_size, const void* kernel,
                                     SharedNeed need, int most_threads) {
    if (grid_size == nullptr || block_size == nullptr || kernel == nullptr || most_threads < 0) {
        return fail(cudaErrorInvalidValue, "a pointer is null, or the limit is negative");
    }
    const bool limited = most_threads != 0 && most_threads < limits::threads_per_block;
    int best_blocks = 0;
    *block_size = 0;
    for (int size = limited ? most_threads : limits::threads_per_block; size > 0;
         size = (size - 1) / 32 * 32) {
        int blocks = 0;
        cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel, size,
                                                      need.call(need.function, size));
        if (blocks * size > best_blocks * *block_size) {
            best_blocks = blocks;
            *block_size = size;
        }
    }
    const cudaError_t error = cudaDeviceGetAttribute(grid_size, cudaDevAttrMultiProcessorCount, 0);
    *grid_size *= best_blocks;
    return error;
}
