// The calls of <warpsim/api_hints.hpp>. They refuse what an H100 refuses.

#include "hints.hpp"

#include <map>
#include <warpsim/api_extras.hpp>

#include "heap.hpp"
#include "kernel_heap.hpp"
#include "limits.hpp"
#include "observer.hpp"
#include "status.hpp"
#include "streams.hpp"

using namespace warpsim;

namespace {

struct StreamHints {
    cudaAccessPolicyWindow window = {};
    cudaSynchronizationPolicy policy = cudaSyncPolicyAuto;
    int priority = 0;
};

struct Hints {
    unsigned flags = 0;
    cudaFuncCache cache = cudaFuncCachePreferNone;
    // By cudaLimit. They bind nothing. The heap's does, and kernel_heap keeps that.
    size_t limits[cudaLimitPersistingL2CacheSize + 1] = {1024, 1 << 20, 0, 0, 0, 64, 0};
    std::map<std::uint64_t, StreamHints> streams;  // By the stream's number.
    std::map<const void*, unsigned> host_flags;    // By the allocation's end.
};

// Gives the hints to one thread at a time: a temporary holds the lock to the end of its statement.
class LockedHints {
public:
    Hints* operator->() const { return &**this; }
    Hints& operator*() const {
        static Hints& hints = *new Hints;  // Never destroyed, since static objects may call late.
        return hints;
    }

private:
    std::lock_guard<std::recursive_mutex> lock_{heap::mutex()};
};

int device_at(cudaMemLocation place) {
    return place.type == cudaMemLocationTypeHost ? cudaCpuDeviceId : place.id;
}

cudaError_t check_hint(const void* start, size_t bytes, int device, cudaStream_t stream = nullptr) {
    if (device != 0 && device != cudaCpuDeviceId) return no_such_device(device);
    if (const cudaError_t error = check_stream(stream)) return error;
    const heap::Place place = heap::locate(start);
    if (place.kind == heap::Kind::managed || place.kind == heap::Kind::managed_variable)
        return require(bytes <= place.bytes_left, "it reaches past the end of the managed memory");
    // A translated file's __managed__ variable cannot be told from the host's own.
    const bool may_be_variable =
        (place.kind == heap::Kind::unknown || place.kind == heap::Kind::symbol) &&
        observer->on_device({const_cast<void*>(start), bytes}).address == start;
    return require(start != nullptr && may_be_variable,
                   "the memory is not managed\nAllocate it with cudaMallocManaged, or leave this "
                   "call out.");
}

cudaError_t check_limit(cudaLimit limit) {
    return require(limit <= cudaLimitMallocHeapSize || limit == cudaLimitMaxL2FetchGranularity ||
                       limit == cudaLimitPersistingL2CacheSize,
                   "there is no such limit");
}

cudaError_t check_window(const cudaAccessPolicyWindow& window) {
    if (window.num_bytes > limits::access_window_bytes) {
        return fail(cudaErrorInvalidValue,
                    "the window has %zu bytes; the limit, accessPolicyMaxWindowSize, is %d",
                    window.num_bytes, limits::access_window_bytes);
    }
    if (window.missProp == cudaAccessPropertyPersisting)
        return require(false, "missProp cannot be cudaAccessPropertyPersisting");
    return require(window.hitRatio >= 0 && window.hitRatio <= 1, "hitRatio is not from 0 to 1");
}

cudaError_t check_attribute(cudaStream_t stream, cudaStreamAttrID attribute, const void* value) {
    if (const cudaError_t error = check_stream(stream)) return error;
    if (value == nullptr) return require(false, "the pointer to the value is null");
    return require(attribute == cudaStreamAttributeAccessPolicyWindow ||
                       attribute == cudaStreamAttributeSynchronizationPolicy ||
                       attribute == cudaStreamAttributePriority,
                   "a stream has no such attribute");
}

int nearest_priority(int wanted) {
    return wanted > 0 ? 0 : wanted < limits::highest_priority ? limits::highest_priority : wanted;
}

// The same for every pointer into one allocation.
const void* end_of(const void* pointer) {
    return static_cast<const char*>(pointer) + heap::locate(pointer).bytes_left;
}

}  // namespace

void warpsim::forget_hints() {
    *LockedHints() = {};
}

void warpsim::keep_host_flags(const void* start, unsigned flags) {
    LockedHints()->host_flags[end_of(start)] = flags;
}

// Pinned memory is always mapped, whether or not that was asked for.
cudaError_t cudaHostGetFlags(unsigned* flags, void* pointer) {
    if (const cudaError_t error =
            require(is_pinned(heap::locate(pointer).kind), "the memory is not pinned"))
        return error;
    return answer(flags, LockedHints()->host_flags[end_of(pointer)] | cudaHostAllocMapped);
}

cudaError_t cudaMemPrefetchAsync(const void* start, size_t bytes, int device, cudaStream_t stream) {
    return check_hint(start, bytes, device, stream);
}

cudaError_t cudaMemPrefetchAsync(const void* start, size_t bytes, cudaMemLocation place,
                                 unsigned flags, cudaStream_t stream) {
    return flags == 0 ? check_hint(start, bytes, device_at(place), stream)
                      : require(false, "the flags are not 0");
}

cudaError_t cudaMemAdvise(const void* start, size_t bytes, cudaMemoryAdvise /*advice*/,
                          int device) {
    return check_hint(start, bytes, device);
}

cudaError_t cudaMemAdvise(const void* start, size_t bytes, cudaMemoryAdvise /*advice*/,
                          cudaMemLocation place) {
    return check_hint(start, bytes, device_at(place));
}

cudaError_t cudaStreamAttachMemAsync(cudaStream_t stream, void* start, size_t bytes,
                                     unsigned /*flags*/) {
    return check_hint(start, bytes, 0, stream);
}

cudaError_t cudaInitDevice(int device, unsigned device_flags, unsigned flags) {
    if (device != 0) return no_such_device(device);
    return flags == cudaInitDeviceFlagsAreValid ? cudaSetDeviceFlags(device_flags)
                                                : require(flags == 0, "the flags are unknown");
}

cudaError_t cudaSetDeviceFlags(unsigned flags) {
    const unsigned schedule = flags & cudaDeviceScheduleMask;
    const cudaError_t error = require(flags <= cudaDeviceMask && (schedule & (schedule - 1)) == 0,
                                      "the flags are unknown, or name more than one way to wait");
    if (error == cudaSuccess) LockedHints()->flags = flags;
    return error;
}

cudaError_t cudaGetDeviceFlags(unsigned* flags) {
    return answer(flags, LockedHints()->flags | cudaDeviceMapHost);
}

cudaError_t cudaDeviceSetCacheConfig(cudaFuncCache preference) {
    LockedHints()->cache = preference;
    return sticky_error();
}

cudaError_t cudaDeviceGetCacheConfig(cudaFuncCache* preference) {
    return answer(preference, LockedHints()->cache);
}

cudaError_t cudaDeviceSetLimit(cudaLimit limit, size_t value) {
    if (const cudaError_t error = check_limit(limit)) return error;
    if (limit == cudaLimitMallocHeapSize) return kernel_heap::set_limit(value);
    // Programs ask for megabytes of a real card's L2 cache, which is larger than this device's.
    const size_t most = limit == cudaLimitPersistingL2CacheSize   ? limits::persisting_l2_bytes
                        : limit == cudaLimitMaxL2FetchGranularity ? 128
                                                                  : value;
    if (value > most)
        return fail(cudaErrorInvalidValue, "it asks for %zu bytes; the limit is %zu", value, most);
    LockedHints()->limits[limit] = value;
    return cudaSuccess;
}

cudaError_t cudaDeviceGetLimit(size_t* value, cudaLimit limit) {
    if (const cudaError_t error = check_limit(limit)) return error;
    if (limit == cudaLimitMallocHeapSize) return answer(value, kernel_heap::limit());
    return answer(value, LockedHints()->limits[limit]);
}

cudaError_t cudaDeviceSetSharedMemConfig(cudaSharedMemConfig /*banks*/) {
    return sticky_error();
}

// Only Kepler cards could change the width of their banks.
cudaError_t cudaDeviceGetSharedMemConfig(cudaSharedMemConfig* banks) {
    return answer(banks, cudaSharedMemBankSizeFourByte);
}

cudaError_t cudaFuncSetSharedMemConfig(const void* kernel, cudaSharedMemConfig /*banks*/) {
    return require(kernel != nullptr, "the kernel is null", cudaErrorInvalidDeviceFunction);
}

cudaError_t cudaCtxResetPersistingL2Cache() {
    return sticky_error();
}

cudaError_t cudaDeviceGetStreamPriorityRange(int* least, int* greatest) {
    if (least != nullptr) *least = 0;
    if (greatest != nullptr) *greatest = limits::highest_priority;
    return cudaSuccess;
}

cudaError_t cudaStreamCreateWithPriority(cudaStream_t* stream, unsigned flags, int priority) {
    if (const cudaError_t error = cudaStreamCreateWithFlags(stream, flags)) return error;
    LockedHints()->streams[stream_of(*stream).number].priority = nearest_priority(priority);
    return cudaSuccess;
}

cudaError_t cudaStreamGetPriority(cudaStream_t stream, int* priority) {
    if (const cudaError_t error = check_stream(stream)) return error;
    return answer(priority, LockedHints()->streams[stream_of(stream).number].priority);
}

cudaError_t cudaStreamSetAttribute(cudaStream_t stream, cudaStreamAttrID attribute,
                                   const cudaStreamAttrValue* value) {
    if (const cudaError_t error = check_attribute(stream, attribute, value)) return error;
    const bool is_window = attribute == cudaStreamAttributeAccessPolicyWindow;
    if (const cudaError_t error = is_window ? check_window(value->accessPolicyWindow) : cudaSuccess)
        return error;
    const LockedHints hints;
    StreamHints& kept = hints->streams[stream_of(stream).number];
    if (is_window) kept.window = value->accessPolicyWindow;
    if (attribute == cudaStreamAttributeSynchronizationPolicy) kept.policy = value->syncPolicy;
    if (attribute == cudaStreamAttributePriority) kept.priority = nearest_priority(value->priority);
    return cudaSuccess;
}

cudaError_t cudaStreamGetAttribute(cudaStream_t stream, cudaStreamAttrID attribute,
                                   cudaStreamAttrValue* value) {
    if (const cudaError_t error = check_attribute(stream, attribute, value)) return error;
    const StreamHints kept = LockedHints()->streams[stream_of(stream).number];
    if (attribute == cudaStreamAttributeAccessPolicyWindow) value->accessPolicyWindow = kept.window;
    if (attribute == cudaStreamAttributeSynchronizationPolicy) value->syncPolicy = kept.policy;
    if (attribute == cudaStreamAttributePriority) value->priority = kept.priority;
    return cudaSuccess;
}

cudaError_t cudaStreamCopyAttributes(cudaStream_t to, cudaStream_t from) {
    if (const cudaError_t error = check_stream(to)) return error;
    if (const cudaError_t error = check_stream(from)) return error;
    const LockedHints hints;
    hints->streams[stream_of(to).number] = hints->streams[stream_of(from).number];
    return cudaSuccess;
}
