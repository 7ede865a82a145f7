#pragma once

// Which accesses a GPU is bound to make in order. Two that are not, and touch one byte, can race.
// The order in which the simulator happens to run threads plays no part.

#include <array>
#include <deque>
#include <unordered_map>

#include "shadow.hpp"

namespace warpsim::trace {

using engine::Address;

// For each lane, the time up to which it has heard from each other lane.
class WarpClock {
public:
    void reset() { all_ = 0, has_pairs_ = false; }
    [[nodiscard]] std::uint32_t heard_by_all() const { return all_; }
    void join(unsigned lanes, bool whole_warp, std::uint32_t now);
    [[nodiscard]] std::uint32_t heard(int lane, int from) const {
        return has_pairs_ ? std::max(all_, pairs_[lane][from]) : all_;
    }

private:
    std::uint32_t all_ = 0;
    bool has_pairs_ = false;
    std::array<std::array<std::uint32_t, 32>, 32> pairs_ = {};
};

// Threads of different blocks are ordered by signals. A fence and then an atomic or a volatile
// store publish what came before the fence, at that address. A thread that later reads the address,
// with an atomic or in a waiting loop, has heard of it. That is how a lock works, and a last block
// that finishes the job.
class Signals {
public:
    // For each address, the number of the last publication that has been heard of.
    using Heard = std::map<Address, std::uint64_t>;
    static void join(Heard& heard, const Heard& more);

    // Whose accesses a publication covers: a thread's by its index, a warp's, or the block's.
    static int whole_warp(int thread) { return 1024 + thread / 32; }
    static constexpr int whole_block = 2047;

    void publish(Address address, std::uint32_t block, int who, std::uint32_t time,
                 bool whole_device);
    void pass_on(Address address, const Heard& heard) { join(passed_on_[address], heard); }
    void listen(Address address, Heard& heard) const;
    [[nodiscard]] bool covers(const Heard& heard, Stamp earlier,
                              std::uint32_t listeners_block) const;

    // The last signal of each block, fenced or not, and its time.
    std::unordered_map<std::uint32_t, std::pair<Address, std::uint32_t>> last_sent;

private:
    struct Publication {
        Address address;
        std::uint64_t number;
        std::uint32_t time;
        bool whole_device;
    };

    std::uint64_t count_ = 0;
    std::unordered_map<std::uint64_t, std::vector<Publication>> publications_;  // By block and who.
    std::unordered_map<Address, Heard> passed_on_;
};

// The order as one running block knows it.
class Ordering {
public:
    explicit Ordering(Signals& signals) : signals_(signals) {}

    void begin_block(std::uint32_t block, size_t warps);
    void barrier();

    // The lanes have all come to one warp operation. Only __syncwarp orders memory, but a value
    // that goes into a shuffle or a vote has been read by then.
    void meet(int warp, unsigned lanes, bool whole_warp, bool is_syncwarp);

    // The warps of a tile have each met, and now meet each other.
    void meet_in_tile(int first_warp, int warps);

    void fence(int thread, bool whole_device);
    void send(int thread, Address address);
    void listen(int thread, Address address);
    [[nodiscard]] bool has_listened(int thread, Address address) const {
        return threads_[thread].listened_at == address;
    }

    [[nodiscard]] Stamp stamp(int thread, std::uint32_t line) const {
        return {block_, now_, static_cast<std::uint32_t>(thread) & 1023, line & 0x3fffff};
    }

    // Whether an earlier access is certain to be over before what `thread` does now.
    [[nodiscard]] __attribute__((always_inline)) bool precedes(Stamp earlier, bool is_read,
                                                               int thread, bool in_shared) const {
        if (earlier.time == 0) return true;
        if (earlier.block != block_)
            return in_shared || (has_signals_ && has_heard_of(earlier, thread));
        if (earlier.time < barrier_ || earlier.thread == thread) return true;
        const WarpClock& clock = (is_read ? met_ : synced_)[thread / 32];
        if (earlier.thread / 32 == thread / 32 &&
            earlier.time < clock.heard(thread % 32, earlier.thread % 32))
            return true;
        if (earlier.time < tiles_.heard(thread / 32, earlier.thread / 32)) return true;
        return has_signals_ && has_heard_of(earlier, thread);
    }

    // Whether a signal came between the two, so that all that they lack is a fence.
    [[nodiscard]] bool lacks_only_fence(Stamp earlier, int thread) const;

private:
    // The times up to which a fence covers its thread's accesses, its warp's and its block's.
    struct Fence {
        std::uint32_t own = 0;
        std::uint32_t warp = 0;
        std::uint32_t block = 0;
        bool whole_device = false;
    };
    struct Thread {
        Fence fence;
        Signals::Heard heard;
        Address listened_at = 0;
    };

    [[nodiscard]] bool has_heard_of(Stamp earlier, int thread) const;

    Signals& signals_;
    std::uint32_t block_ = 0;
    std::uint32_t now_ = 1;
    std::uint32_t barrier_ = 0;
    std::vector<WarpClock> synced_;
    std::vector<WarpClock> met_;
    WarpClock tiles_;  // Here the block's warps stand for the lanes.

    bool has_signals_ = false;  // False while everything below is blank.
    std::vector<Thread> threads_;
    Fence last_fence_;
    Thread whole_block_;  // What barriers have made common to all.
};

}  // namespace warpsim::trace
