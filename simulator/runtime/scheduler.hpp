#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <warpsim/launch.hpp>

#include "fibers.hpp"
#include "warp.hpp"

namespace warpsim {

// A launch in progress, shared by the OS threads that work on it.
struct Job {
    const Launch& launch;
    uint64_t blocks;
    uint64_t blocks_per_claim;
    std::atomic<uint64_t> next_block{0};
    std::atomic<cudaError_t> error{cudaSuccess};
};

// Runs blocks on one OS thread, one after another.
//
// A block starts as a plain loop over its threads, on a single fiber. Only when a thread has to
// wait does the block become "scheduled": the waiting thread keeps its fiber, and the next thread
// gets another. A warp then runs, lowest lane first, until all its lanes have exited or stand at
// the barrier; then comes the next warp. So the order within a block is the same on every run.
class Scheduler {
public:
    Scheduler();

    static Scheduler& of_this_thread();

    // The scheduler whose kernel code is running on this OS thread; null in host code.
    static Scheduler* active();

    // Runs blocks of the job until none is left or one has failed.
    void work_on(Job& job);

    Switch arrive_at_barrier(Site site, bool vote);
    Switch arrive_at_warp_op(WarpCall& request);

    // Ends the launch. Of several blocks that fail, only the first prints its reason.
    [[noreturn]] void fail(cudaError_t error, Site site, const char* reason);

    [[nodiscard]] const Launch& launch() const { return job_->launch; }
    [[nodiscard]] int votes() const { return votes_; }

private:
    struct Thread {
        Context context;  // Null until the thread first waits.
        uint3 index;
    };

    static void fiber_main(boost::context::detail::transfer_t from);
    bool begin_block();
    void begin_scheduling();
    Switch finish_thread();
    bool find_ready_warp();
    Thread& pick_thread();
    Switch suspend();
    void check_same_barrier(Site site);
    [[noreturn]] void fail_stuck_warp();

    Job* job_ = nullptr;
    Context home_ = nullptr;  // Where work_on waits.
    uint64_t block_ = 0;      // Blocks from here to claim_end_ are ours to run.
    uint64_t claim_end_ = 0;
    uint3 block_index_{};

    Warp* warp_ = nullptr;
    Warp* warps_end_ = nullptr;
    unsigned lane_ = 0;
    Thread* thread_ = nullptr;

    Site barrier_{};
    int arrived_ = 0;
    int arrived_votes_ = 0;
    int votes_ = 0;  // At the barrier that opened last.

    Warp warps_[limits::threads_per_block / warpSize];
    Thread threads_[limits::threads_per_block] = {};
    FiberPool fibers_;
};

}  // namespace warpsim
