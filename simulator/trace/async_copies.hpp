#pragma once

// The copies that one block's threads have started with __pipeline_memcpy_async and not yet waited
// for. A thread commits its copies in batches, and waits for all but the last few batches.

#include <map>
#include <vector>

#include "engine/state.hpp"

namespace warpsim::trace {

class AsyncCopies {
public:
    struct Copy {
        engine::Region* array;
        engine::Address to;
        size_t bytes;
        engine::Place place;
        size_t batch = 0;
    };

    void clear() { in_flight_.clear(), threads_.clear(); }
    [[nodiscard]] bool is_empty() const { return in_flight_.empty(); }

    void start(Copy copy) {
        Thread& thread = threads_[copy.place.thread];
        copy.batch = thread.committed;
        thread.copies.push_back(copy);
        in_flight_.insert_or_assign(copy.to, copy);
    }

    void commit(int thread) { ++threads_[thread].committed; }
    [[nodiscard]] bool is_committed(const Copy& copy) const {
        return copy.batch < threads_.at(copy.place.thread).committed;
    }

    // Returns the copies that are now complete.
    std::vector<Copy> wait(int waiting, size_t batches_left) {
        Thread& thread = threads_[waiting];
        std::vector<Copy> complete;
        std::erase_if(thread.copies, [&](const Copy& copy) {
            if (copy.batch + batches_left >= thread.committed) return false;
            // A later copy to the same place may have taken over.
            if (const auto last = in_flight_.find(copy.to); last != in_flight_.end() &&
                                                            last->second.place.thread == waiting &&
                                                            last->second.batch == copy.batch)
                in_flight_.erase(last);
            complete.push_back(copy);
            return true;
        });
        return complete;
    }

    // A copy to some of these bytes, or null.
    [[nodiscard]] const Copy* overlapping(engine::Address address, size_t bytes) const {
        const auto after = in_flight_.lower_bound(address + bytes);
        if (after == in_flight_.begin()) return nullptr;
        const Copy& copy = std::prev(after)->second;
        return address < copy.to + copy.bytes ? &copy : nullptr;
    }

private:
    struct Thread {
        size_t committed = 0;
        std::vector<Copy> copies;
    };

    std::map<engine::Address, Copy> in_flight_;
    std::map<int, Thread> threads_;
};

}  // namespace warpsim::trace
