#pragma once

#include <vector>
#include <warpsim/fibers.hpp>

#include "limits.hpp"

namespace warpsim {

// The fibers of one OS thread. They are made on demand and used again and again.
class FiberPool {
public:
    using Entry = void (*)(boost::context::detail::transfer_t);

    explicit FiberPool(Entry entry) : entry_(entry) {}
    ~FiberPool();
    FiberPool(const FiberPool&) = delete;
    FiberPool& operator=(const FiberPool&) = delete;

    // An idle fiber, or a new one that will begin at `entry`.
    Context acquire() { return idle_count_ > 0 ? idle_[--idle_count_] : create(); }

    // Where the running fiber is to be saved as it goes idle.
    Context* release() { return &idle_[idle_count_++]; }

    // Drops every fiber wherever it stands, and keeps the stacks.
    void abandon_all() { idle_count_ = stacks_in_use_ = 0; }

private:
    Context create();

    Entry entry_;
    Context idle_[limits::threads_per_block + 1] = {};
    size_t idle_count_ = 0;
    std::vector<char*> stacks_;
    size_t stacks_in_use_ = 0;
};

}  // namespace warpsim
