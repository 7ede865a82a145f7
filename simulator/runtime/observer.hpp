#pragma once

#include <warpsim/api_templates.hpp>
#include <warpsim/launch.hpp>

#include "heap.hpp"

namespace warpsim {

// Where the interpreter and the tracer join the runtime. In a program that has only translated
// kernels, the observer is this class itself, which does nothing.
class Observer {
public:
    virtual void allocated(void* /*start*/, size_t /*bytes*/, heap::Kind /*kind*/,
                           heap::Rows /*rows*/) {}
    virtual void released(const void* /*start*/) {}
    // From now on the addresses may be given to something else.
    virtual void forgotten(const void* /*start*/) {}

    // Where the data of a __device__ or __constant__ variable is.
    virtual Symbol on_device(Symbol symbol) { return symbol; }

    // Around the runtime's own use of device memory; see DeviceWork.
    virtual void begin_work(const void* /*to*/, const void* /*from*/) {}
    virtual void end_work() {}
    // After each row of a copy, or of a fill, which has no `from`.
    virtual void wrote(void* /*to*/, const void* /*from*/, size_t /*bytes*/) {}

    virtual void refused(const Launch& /*launch*/) {}
    // A compiled kernel has run, which may have written anywhere.
    virtual void ran_unseen() {}
};

inline constinit Observer idle_observer;
inline constinit Observer* observer = &idle_observer;

// Tells the observer of a copy, a fill or a launch, which lasts as long as this does.
class DeviceWork {
public:
    DeviceWork(const void* to, const void* from) { observer->begin_work(to, from); }
    ~DeviceWork() { observer->end_work(); }
    DeviceWork(const DeviceWork&) = delete;
    DeviceWork& operator=(const DeviceWork&) = delete;
};

}  // namespace warpsim
