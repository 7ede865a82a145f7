// Streams and events. Work is done as soon as it is issued, which is one of the orders that
// streams allow, so there is never anything to wait for.

#include <warpsim/api.hpp>
#include <warpsim/sync.hpp>

#include "handles.hpp"
#include "printing.hpp"
#include "status.hpp"

struct CUstream_st {};

struct CUevent_st {
    bool keeps_time;
    bool recorded;
    long long nanoseconds;
};

using namespace warpsim;
using Streams = Handles<CUstream_st>;
using Events = Handles<CUevent_st>;

namespace {

cudaError_t require_handle(bool live) {
    return require(live, cudaErrorInvalidResourceHandle);
}

bool is_stream(cudaStream_t stream) {
    return stream == nullptr || stream == cudaStreamLegacy || stream == cudaStreamPerThread ||
           Streams::is_live(stream);
}

}  // namespace

cudaError_t cudaStreamCreate(cudaStream_t* stream) {
    return cudaStreamCreateWithFlags(stream, cudaStreamDefault);
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned flags) {
    const cudaError_t error = require(stream != nullptr && flags <= cudaStreamNonBlocking);
    return error != cudaSuccess ? error : answer(stream, Streams::create({}));
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
    return require_handle(Streams::destroy(stream));
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
    print_held_output();
    return require_handle(is_stream(stream));
}

cudaError_t cudaStreamQuery(cudaStream_t stream) {
    return cudaStreamSynchronize(stream);
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned /*flags*/) {
    return require_handle(is_stream(stream) && Events::is_live(event));
}

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void* argument) {
    const cudaError_t error = function != nullptr ? cudaStreamSynchronize(stream) : require(false);
    if (error == cudaSuccess) {
        function(argument);
    }
    return error;
}

cudaError_t cudaEventCreate(cudaEvent_t* event, unsigned flags) {
    return cudaEventCreateWithFlags(event, flags);
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, unsigned flags) {
    const cudaError_t error = require(event != nullptr);
    const bool keeps_time = (flags & cudaEventDisableTiming) == 0;
    return error != cudaSuccess ? error : answer(event, Events::create({keeps_time, false, 0}));
}

cudaError_t cudaEventDestroy(cudaEvent_t event) {
    return require_handle(Events::destroy(event));
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
    const cudaError_t error = cudaStreamWaitEvent(stream, event);
    if (error == cudaSuccess) {
        event->recorded = true;
        event->nanoseconds = clock64();
    }
    return error;
}

cudaError_t cudaEventSynchronize(cudaEvent_t event) {
    print_held_output();
    return require_handle(Events::is_live(event));
}

cudaError_t cudaEventQuery(cudaEvent_t event) {
    return cudaEventSynchronize(event);
}

cudaError_t cudaEventElapsedTime(float* milliseconds, cudaEvent_t start, cudaEvent_t end) {
    const auto has_time = [](cudaEvent_t event) {
        return Events::is_live(event) && event->keeps_time && event->recorded;
    };
    const cudaError_t error = require_handle(has_time(start) && has_time(end));
    if (error != cudaSuccess) {
        return error;
    }
    return answer(milliseconds, static_cast<float>(end->nanoseconds - start->nanoseconds) * 1e-6F);
}
