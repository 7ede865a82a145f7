#pragma once

// The map of all memory that a kernel may touch.

#include <deque>

#include "program.hpp"
#include "report/report.hpp"
#include "runtime/heap.hpp"
#include "shadow.hpp"

namespace warpsim::trace {

// An allocation, a variable or an array.
struct Region {
    enum class Kind {
        device,
        host_visible,  // Managed or pinned: the host writes it unseen.
        registered,
        variable,  // A __device__ variable, or one of the host's: they look alike.
        shared,
        dynamic_shared,
        constant,
        unchecked,  // The compiler's and the simulator's own data, and read-only tables.
    };

    Address start = 0;
    size_t bytes = 0;
    Kind kind = Kind::unchecked;
    std::string symbol = {};
    // Room on each side that belongs to nothing else, so that an overrun there does no harm.
    size_t room_before = 0;
    size_t room_after = 0;
    std::uint64_t number = 0;  // Allocations count from 1.
    bool freed = false;
    bool host_has_address = false;  // Of a variable: the host may pass it to a kernel.
    WrittenBytes written = {};

    // These last for one launch.
    bool in_use = false;
    bool passed_by_host = false;
    std::string parameter = {};
    History history = {};

    [[nodiscard]] bool holds(Address address, size_t count) const {
        return address - start < bytes && count <= bytes - (address - start);
    }
    [[nodiscard]] bool plainly_allows(Address address, size_t count) const {
        return kind < Kind::constant && !freed && !passed_by_host && holds(address, count);
    }
    [[nodiscard]] bool has_room_for(Address address, size_t count) const {
        return address >= start - room_before && address + count <= start + bytes + room_after;
    }
    [[nodiscard]] Space space() const {
        return kind == Kind::shared || kind == Kind::dynamic_shared ? Space::shared
               : kind == Kind::constant                             ? Space::constant
                                                                    : Space::global;
    }
    [[nodiscard]] std::string name() const;

    // Whether these bytes still hold what fresh memory does. That is asked as well as `written`,
    // because the host and the C library write unseen: sincosf(x, &s[i], &c[i]).
    [[nodiscard]] bool is_poisoned(Address address, size_t count) const;
};

class Memory {
public:
    explicit Memory(const Program& program);

    void* allocate(size_t bytes, heap::Kind kind);
    void adopt(Address address, size_t bytes, heap::Kind kind);
    void release(Address address);
    void wrote(Address to, Address from, size_t bytes);

    // For after a kernel whose writes could not be seen.
    void assume_all_written();

    void begin_launch(size_t dynamic_shared_bytes);
    void end_block();
    void end_launch();

    // Notes that the launch has touched the region, or has named it.
    void use(Region& region) {
        if (!region.in_use) {
            region.in_use = true;
            in_use_.push_back(&region);
        }
    }

    [[nodiscard]] const std::vector<Region*>& in_use() const { return in_use_; }

    Region* find(Address address) {
        Region*& recent = recent_[(address >> 16) % std::size(recent_)];
        if (recent == nullptr || !recent->holds(address, 1)) {
            recent = search(address);
        }
        return recent;
    }

    // The region that a stray access was most likely meant for; null if none is near.
    Region* nearest(Address address);

private:
    Region* search(Address address);
    Region& add(Region region);
    void remove(Address start);
    void place_thread_locals();

    const Program& program_;
    std::map<Address, Region> regions_;
    Region* recent_[251] = {};
    std::vector<Region*> in_use_;
    std::deque<Address> freed_;  // Oldest first. Their addresses are not yet used again.
    size_t freed_bytes_ = 0;
    std::uint64_t allocations_ = 0;
    Address thread_locals_ = 0;
    Address dynamic_shared_ = 0;
    Address index_offset_ = 0;  // Of threadIdx among the thread-local variables.
    Address shared_end_ = 0;    // The same of the first one that is past all __shared__ arrays.
};

}  // namespace warpsim::trace
