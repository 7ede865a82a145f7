#pragma once

#include <warpsim/api_templates.hpp>
#include <warpsim/launch.hpp>

#include "heap.hpp"
#include "streams.hpp"

namespace warpsim {

// The translator knows neither of these.
struct KernelLimits {
    size_t static_shared_bytes = 0;
    unsigned most_threads = 1024;  // From __launch_bounds__.
};

// Where the interpreter and the tracer join the runtime. In a program that has only translated
// kernels, the observer is this class itself, which does nothing.
class Observer {
public:
    virtual void allocated(void* /*start*/, size_t /*bytes*/, heap::Kind /*kind*/,
                           heap::Rows /*rows*/) {}
    virtual void released(const void* /*start*/) {}
    // From now on the addresses may be given to something else.
    virtual void forgotten(const void* /*start*/) {}

    // Where the data of a __device__ or __constant__ variable is; null if it is known to be none.
    virtual Symbol on_device(Symbol symbol) { return symbol; }
    // Whether the address is only the host's name for such a variable.
    virtual bool stands_for_variable(const void* /*address*/) { return false; }
    virtual KernelLimits limits_of(const void* /*kernel*/) { return {}; }

    // Around one piece of a stream's work; see DeviceWork.
    virtual void begin_work(Stream /*stream*/) {}
    virtual void end_work() {}
    // After each row of a copy, or of a fill, which has no `from`.
    virtual void wrote(void* /*to*/, const void* /*from*/, size_t /*bytes*/) {}
    // A stream's work is to allocate or to free the memory that begins here.
    virtual void changes_owner(const void* /*start*/, bool /*frees*/) {}

    // What orders the work of streams, and the host after them.
    virtual void recorded(cudaEvent_t /*event*/, Stream /*stream*/) {}
    virtual void stream_waits(Stream /*stream*/, cudaEvent_t /*event*/) {}
    virtual void host_waits(Stream /*stream*/) {}
    virtual void host_waits(cudaEvent_t /*event*/) {}
    virtual void host_waits() {}

    // The host does these at once, without waiting for the device.
    virtual void reads_time(cudaEvent_t /*event*/) {}
    virtual void destroys(cudaTextureObject_t /*texture*/) {}
    virtual void frees_at_once(const void* /*start*/) {}

    // Whether this allocation, copy or launch, which is valid, is to fail all the same.
    virtual bool sabotages() { return false; }
    virtual void failed(const char* /*status*/, const char* /*reason*/) {}
    // cudaGetLastError, or with `clears` false cudaPeekAtLastError, is about to return an error.
    virtual void gives_last_error(bool /*clears*/) {}

    // Whether to interpret a kernel that could run compiled.
    virtual bool distrusts(const Launch& /*launch*/) { return false; }
    // A compiled kernel has run, which may have written anywhere.
    virtual void ran_unseen() {}
    // The program is about to die of a signal, or of a crash in a kernel. The address is that of a
    // forbidden access of the host's, or else null.
    virtual void crashed(const void* /*address*/) {}
};

inline constinit Observer idle_observer;
inline constinit Observer* observer = &idle_observer;

// Tells the observer of a copy, a fill or a launch, which lasts as long as this does.
class DeviceWork {
public:
    explicit DeviceWork(cudaStream_t stream) { observer->begin_work(stream_of(stream)); }
    ~DeviceWork() { observer->end_work(); }
    DeviceWork(const DeviceWork&) = delete;
    DeviceWork& operator=(const DeviceWork&) = delete;
};

}  // namespace warpsim
