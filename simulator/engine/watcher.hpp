#pragma once

// What the interpreter tells of a launch as it runs. The checker and the counter are watchers.

#include "runtime/printing.hpp"
#include "state.hpp"

namespace warpsim::engine {

// Some lanes of a warp at one step.
struct Event {
    WarpState& warp;
    Frame& frame;
    const Step& step;
    unsigned lanes;

    [[nodiscard]] Place place(int lane) const {
        return {warp.block->index, warp.thread(lane), frame.line_of(step)};
    }
    [[nodiscard]] Place first() const { return place(lowest_lane(lanes)); }
};

// Where the bytes of each lane are.
using Places = std::array<char*, warpSize>;

struct Access : Event {
    Operation operation;
    const Lanes& addresses;
    size_t bytes;
    const Places* values = nullptr;  // What is about to be stored, if that is known.

    [[nodiscard]] const Pointer& pointer() const {
        return operation == Operation::load ? step.read : step.written;
    }
    // What the address must be a multiple of.
    [[nodiscard]] std::uint64_t alignment() const {
        return operation == Operation::atomic ? bytes
                                              : std::min<std::uint64_t>(pointer().alignment, 16);
    }
};

enum class Misuse { overrun, freed, constant_write, misaligned, stray_pointer };

// Something that ends the launch.
struct Failure {
    enum class Kind { different_barriers, stuck_warp, stuck_tile, step_limit, other };

    Kind kind = Kind::other;
    Place place;
    std::string reason;
    Place other = {};  // What the thread waits for.
    cudaError_t error = cudaErrorLaunchFailure;
    const char* fix = "Check the values that this thread has at this line.";
};

class Watcher {
public:
    virtual ~Watcher() = default;

    // Asked every so often. False ends the launch.
    virtual bool goes_on() { return true; }
    virtual void begin_block(const Block& /*block*/) {}
    virtual void end_block(const Block& /*block*/) {}

    // Just before the lanes use a region, within its bounds.
    virtual void touch(const Access& /*access*/, Region& /*region*/) {}
    // Once for the whole step, with the lanes that use one kind of memory.
    virtual void request(const Access& /*access*/, Region& /*first_region*/) {}
    virtual void fetch_texture(const Event& /*event*/) {}
    // At least once for each texture or surface object, and once for each texel that a fetch reads.
    virtual void use_texture(Address /*handle*/) {}
    virtual void read_texel(Address /*address*/, size_t /*bytes*/) {}
    // Of one lane. The region is the nearest, or null.
    virtual void misuse(const Access& access, Misuse misuse, const Region* region,
                        bool ends_launch) = 0;

    virtual void loop_back(const Event& /*event*/) {}
    virtual void reach_barrier(const Event& /*event*/) {}
    virtual void open_barrier(const Block& /*block*/) {}
    virtual void meet(const WarpState& /*warp*/, unsigned /*lanes*/, WarpOp /*op*/) {}
    virtual void open_tile(const Block& /*block*/, int /*first_warp*/, int /*warps*/) {}
    virtual void fence(const Event& /*event*/, bool /*whole_device*/) {}

    // One lane's steps of <cuda_pipeline.h>. The copy has been made, to an array in shared memory.
    virtual void start_copy(const Event& /*event*/, Region& /*array*/, Address /*to*/,
                            size_t /*bytes*/) {}
    virtual void commit_copies(const Event& /*event*/) {}
    virtual void await_copies(const Event& /*event*/, size_t /*batches_left*/) {}

    virtual void divide_by_zero(const Place& /*place*/) {}
    // The thread stores or prints what it got from an absent lane, at the line of that shuffle.
    virtual void use_absent_lane(const Place& /*place*/) {}
    virtual void fail(const Failure& failure) = 0;

    // What a launch does outside device memory.
    virtual void print(const std::string& text) { hold_output(text); }
    virtual void* allocate(size_t bytes) { return __warpsim_malloc(bytes); }
    virtual void release(Address address) { __warpsim_free(pointer_to(address)); }
};

}  // namespace warpsim::engine
