#include "scheduler.hpp"

#include <pthread.h>

#include <algorithm>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "builtins.hpp"
#include "crash.hpp"

namespace warpsim {
namespace {

thread_local Scheduler* running = nullptr;

// Steps to the next index in x, then y, then z.
void advance(uint3& index, dim3 size) {
    if (++index.x == size.x) {
        index.x = 0;
        if (++index.y == size.y) {
            index.y = 0;
            ++index.z;
        }
    }
}

// Lanes of a warp whose first thread is `first`, that come before thread `end`.
unsigned lanes_before(int end, int first) {
    return (uint64_t{1} << std::clamp(end - first, 0, warpSize)) - 1;
}

Scheduler& running_at(Site site) {
    if (running == nullptr) {
        std::fprintf(stderr,
                     "%s:%d: warpsim: device code was called from the host; a kernel needs "
                     "<<<grid, block>>>\n",
                     site.file, site.line);
        std::exit(1);
    }
    return *running;
}

}  // namespace

Scheduler::Scheduler() : fibers_(fiber_main) {}

// The main thread would destroy a thread_local before the user's static objects, whose destructors
// may still launch kernels. What a key holds is destroyed only when some other thread ends.
Scheduler& Scheduler::of_this_thread() {
    struct Owned {
        CrashReporter reporter;
        Scheduler scheduler;
    };
    static const pthread_key_t key = [] {
        pthread_key_t made = 0;
        pthread_key_create(&made, [](void* owned) { delete static_cast<Owned*>(owned); });
        return made;
    }();
    if (pthread_getspecific(key) == nullptr) pthread_setspecific(key, new Owned);
    return static_cast<Owned*>(pthread_getspecific(key))->scheduler;
}

Scheduler* Scheduler::active() {
    return running;
}

void Scheduler::work_on(Job& job) {
    job_ = &job;
    block_ = claim_end_ = 0;
    set_launch_shape(job.launch.grid, job.launch.block);
    running = this;
    take({fibers_.acquire(), &home_});
    running = nullptr;
    if (job.error != cudaSuccess) {
        fibers_.abandon_all();
    }
    block_is_scheduled = false;
}

// All fibers run this loop. Whichever ends a block's last thread goes on to the next block.
void Scheduler::fiber_main(boost::context::detail::transfer_t from) {
    *static_cast<Context*>(from.data) = from.fctx;
    Scheduler& self = *running;
    while (true) {
        if (block_is_scheduled || self.begin_block()) {
            const Launch& launch = self.launch();
            (block_is_scheduled ? launch.run_thread : launch.run_block)(launch.closure);
            if (block_is_scheduled) {
                take(self.finish_thread());
            }
        } else {
            take({self.home_, self.fibers_.release()});
        }
    }
}

bool Scheduler::begin_block() {
    const dim3 grid = launch().grid;
    if (block_ == claim_end_) {
        block_ = job_->next_block.fetch_add(job_->blocks_per_claim, std::memory_order_relaxed);
        if (block_ >= job_->blocks || job_->error != cudaSuccess) {
            return false;
        }
        claim_end_ = std::min(block_ + job_->blocks_per_claim, job_->blocks);
        const uint64_t row = block_ / grid.x;
        block_index_ = make_uint3(block_ % grid.x, row % grid.y, row / grid.y);
    }
    const unsigned first_x = block_index_.x * launch().block.x;
    set_block_index(block_index_);
    advance(block_index_, grid);
    ++block_;
    threadIdx = {0, 0, 0};
    if (launch().shared_bytes != 0) {
        std::memset(dynamic_shared_memory(), poison_byte, launch().shared_bytes);
    }
    // The plain loop counts in an int, so it cannot run the block whose global x passes INT_MAX.
    if (first_x <= INT_MAX && first_x + launch().block.x > INT_MAX) {
        begin_scheduling();
    }
    return true;
}

// The threads before the running one ran to their end in the plain loop.
void Scheduler::begin_scheduling() {
    const dim3 size = launch().block;
    const int count = size.x * size.y * size.z;
    const int current = threadIdx.x + size.x * (threadIdx.y + size.y * threadIdx.z);
    uint3 index = threadIdx;
    for (int i = current; i < count; ++i, advance(index, size)) {
        threads_[i] = {nullptr, index};
    }
    warps_end_ = warps_;
    for (int first = 0; first < count; first += warpSize, ++warps_end_) {
        warps_end_->alive = lanes_before(count, first) & ~lanes_before(current, first);
        warps_end_->ready = warps_end_->alive & ~lanes_before(current + 1, first);
        warps_end_->waiting = 0;
    }
    warp_ = &warps_[current / warpSize];
    lane_ = current % warpSize;
    thread_ = &threads_[current];
    arrived_ = arrived_votes_ = 0;
    block_is_scheduled = true;
}

// Moves on from a warp that has no ready lane. False when the whole block has exited.
bool Scheduler::find_ready_warp() {
    if (warp_->waiting != 0 && !warp_->unblock()) {
        fail_stuck_warp();
    }
    while (warp_->ready == 0) {
        if (++warp_ != warps_end_) {
            continue;
        }
        // Every thread has exited or stands at the barrier, so the barrier opens.
        if (arrived_ == 0) {
            return false;
        }
        votes_ = arrived_votes_;
        arrived_ = arrived_votes_ = 0;
        std::for_each(warps_, warps_end_, [](Warp& warp) { warp.ready = warp.alive; });
        warp_ = warps_;
    }
    return true;
}

inline Scheduler::Thread& Scheduler::pick_thread() {
    lane_ = lowest_lane(warp_->ready);
    warp_->ready &= warp_->ready - 1;
    thread_ = &threads_[(warp_ - warps_) * warpSize + lane_];
    threadIdx = thread_->index;
    return *thread_;
}

__attribute__((always_inline)) inline Switch Scheduler::suspend() {
    Thread& current = *thread_;
    if (warp_->ready == 0) {
        find_ready_warp();
    }
    const Thread& next = pick_thread();
    if (&next == &current) {
        return {nullptr, nullptr};
    }
    return {next.context != nullptr ? next.context : fibers_.acquire(), &current.context};
}

// The running fiber is free now. It takes the next thread itself, unless that one has a fiber.
Switch Scheduler::finish_thread() {
    warp_->alive &= ~(1U << lane_);
    if (warp_->ready == 0 && !find_ready_warp()) {
        block_is_scheduled = false;
        return {nullptr, nullptr};
    }
    const Context next = pick_thread().context;
    return {next, next != nullptr ? fibers_.release() : nullptr};
}

__attribute__((always_inline)) inline Switch Scheduler::arrive_at_barrier(Site site, bool vote) {
    if (!block_is_scheduled) {
        begin_scheduling();
    }
    if (arrived_ == 0) {
        barrier_ = site;
    } else if (site.line != barrier_.line || site.file != barrier_.file) {
        check_same_barrier(site);
    }
    ++arrived_;
    arrived_votes_ += vote ? 1 : 0;
    return suspend();
}

__attribute__((always_inline)) inline Switch Scheduler::arrive_at_warp_op(WarpCall& request) {
    if (!block_is_scheduled) {
        begin_scheduling();
    }
    if ((request.mask >> lane_ & 1) == 0) {
        fail(cudaErrorLaunchFailure, request.site, mask_lacks_lane);
    }
    warp_->requests[lane_] = &request;
    warp_->waiting |= 1U << lane_;
    if ((request.mask & warp_->alive & ~warp_->waiting) == 0) {
        warp_->try_to_complete(lane_);
    }
    return suspend();
}

Switch arrive_at_barrier(Site site, bool vote) {
    return running_at(site).arrive_at_barrier(site, vote);
}

Switch arrive_at_warp_op(WarpCall& request) {
    return running_at(request.site).arrive_at_warp_op(request);
}

bool called_from_kernel() {
    return running != nullptr;
}

int barrier_votes() {
    return running->votes();
}

void fail_launch(cudaError_t error, Site site, const char* reason) {
    running_at(site).fail(error, site, reason);
}

}  // namespace warpsim
