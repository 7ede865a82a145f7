#include "memory.hpp"

#include <sys/mman.h>

#include <cstring>
#include <warpsim/launch.hpp>

#include "runtime/limits.hpp"

// Traced __shared__, __constant__ and __device__ arrays are aligned to 64 KB, and the linker is
// told to sort by alignment. So they come first, each with a gap after it, and these spacers follow
// the last.
extern "C" {
alignas(32768) thread_local char warpsim_spacer_shared[32768];
alignas(32768) char warpsim_spacer_zeros[32768];
alignas(32768) char warpsim_spacer_data[32768] = {1};
// Initialised thread-local data comes before the rest, which makes a gap before the first array.
thread_local char warpsim_spacer_first = 1;
}

namespace warpsim::trace {
namespace {

using Kind = Region::Kind;

constexpr size_t traced_alignment = 65536;
constexpr size_t variable_room = 16384;
constexpr size_t allocation_room = size_t{4} << 20;
constexpr size_t most_freed = 4096;
constexpr size_t most_freed_bytes = size_t{64} << 30;

// Fills memory that the host may write unseen. It is a NaN like the usual poison, but unlike -1 it
// is nothing that a program would store, so a word that still holds it has not been written.
constexpr std::uint64_t untouched = 0xfffa5c3d'fffb6e17;

void* pointer(Address address) {
    return reinterpret_cast<void*>(address);
}

void poison(Region& region) {
    std::memset(pointer(region.start), poison_byte, region.bytes);
    region.written.reset(region.bytes);
}

}  // namespace

std::string Region::name() const {
    if (kind == Kind::dynamic_shared) {
        return "dynamic shared memory";
    }
    if (!symbol.empty()) {
        return plain_name_of_symbol(symbol);
    }
    return !parameter.empty()         ? parameter
           : kind == Kind::registered ? "registered host memory"
                                      : "allocation " + std::to_string(number);
}

bool Region::is_poisoned(Address address, size_t count) const {
    const bool by_word = kind == Kind::host_visible;
    for (Address at = address; at < address + count; ++at) {
        if (by_word ? std::memcmp(pointer(at / 8 * 8), &untouched, 8) != 0
                    : *static_cast<const unsigned char*>(pointer(at)) != poison_byte) {
            return false;
        }
    }
    return true;
}

Memory::Memory(const Program& program) : program_(program) {
    for (const Variable& variable : program.variables()) {
        const std::string& symbol = variable.symbol;
        index_offset_ = symbol == "threadIdx" ? variable.address : index_offset_;
        shared_end_ = symbol == "warpsim_spacer_shared" ? variable.address : shared_end_;
        if (variable.thread_local_storage || symbol.starts_with("warpsim_spacer")) {
            continue;
        }
        Region& region = add({variable.address, variable.bytes, Kind::unchecked, symbol});
        if (symbol.starts_with("_ZG") || symbol.starts_with("_ZT")) {
            continue;  // Guards and virtual tables.
        }
        if (symbol.find("warpsim_constant") != std::string::npos) {
            region.kind = Kind::constant;
        } else if (variable.writable) {
            region.kind = Kind::variable;
        }
        if (variable.address % traced_alignment == 0) {
            region.room_before = region.room_after = variable_room;
        }
        region.host_has_address = symbol.find("warpsim_managed") != std::string::npos;
    }
}

Region& Memory::add(Region region) {
    const Address start = region.start;
    return regions_[start] = std::move(region);
}

void Memory::remove(Address start) {
    if (const auto found = regions_.find(start); found != regions_.end()) {
        std::erase(in_use_, &found->second);
        std::replace(std::begin(recent_), std::end(recent_), &found->second,
                     static_cast<Region*>(nullptr));
        regions_.erase(found);
    }
}

void* Memory::allocate(size_t bytes, heap::Kind kind) {
    void* mapping = bytes > limits::device_bytes()
                        ? MAP_FAILED
                        : mmap(nullptr, bytes + 2 * allocation_room, PROT_READ | PROT_WRITE,
                               MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (mapping == MAP_FAILED) {
        return nullptr;
    }
    madvise(mapping, bytes + 2 * allocation_room, MADV_NOHUGEPAGE);
    Region& region = add({.start = reinterpret_cast<Address>(mapping) + allocation_room,
                          .bytes = bytes,
                          .kind = kind == heap::Kind::device ? Kind::device : Kind::host_visible,
                          .room_before = allocation_room,
                          .room_after = allocation_room,
                          .number = ++allocations_});
    poison(region);
    if (region.kind == Kind::host_visible) {
        std::fill_n(static_cast<std::uint64_t*>(pointer(region.start)), bytes / 8 + 1, untouched);
    }
    return pointer(region.start);
}

void Memory::adopt(Address address, size_t bytes, heap::Kind kind) {
    if (Region* known = find(address)) {
        known->host_has_address = true;
    } else if (kind == heap::Kind::registered) {
        add({address, bytes, Kind::registered});
    }
}

void Memory::release(Address address) {
    Region* region = find(address);
    if (region != nullptr && region->kind == Kind::registered) {
        remove(region->start);
        return;
    }
    if (region == nullptr || region->number == 0 || region->start != address || region->freed) {
        return;
    }
    region->freed = true;
    region->written.set_all();
    madvise(pointer(address), region->bytes, MADV_DONTNEED);
    freed_.push_back(address);
    freed_bytes_ += region->bytes;
    while (freed_.size() > most_freed || freed_bytes_ > most_freed_bytes) {
        const size_t bytes = regions_[freed_.front()].bytes;
        munmap(pointer(freed_.front() - allocation_room), bytes + 2 * allocation_room);
        remove(freed_.front());
        freed_bytes_ -= bytes;
        freed_.pop_front();
    }
}

// A copy of bytes that nothing wrote is no fault, but the copies are not written either.
void Memory::wrote(Address to, Address from, size_t bytes) {
    Region* target = find(to);
    const Region* source = find(from);
    if (target == nullptr || !target->holds(to, bytes)) {
        return;
    }
    if (source == nullptr || source->kind != Kind::device || target->kind != Kind::device ||
        !source->written.any(from - source->start, bytes, false)) {
        target->written.set(to - target->start, bytes);
        return;
    }
    for (size_t i = 0; i < bytes; ++i) {
        target->written.set(to - target->start + i, 1,
                            source->written.any(from - source->start + i, 1));
    }
}

void Memory::assume_all_written() {
    for (auto& [start, region] : regions_) {
        if (region.kind == Kind::device) {
            region.written.set_all();
        }
    }
}

// Each OS thread that launches a kernel has __shared__ arrays of its own.
void Memory::place_thread_locals() {
    const Address base = reinterpret_cast<Address>(&threadIdx) - index_offset_;
    if (base == thread_locals_) {
        return;
    }
    for (const Variable& variable : program_.variables()) {
        if (!variable.thread_local_storage || variable.symbol.starts_with("warpsim_spacer")) {
            continue;
        }
        remove(thread_locals_ + variable.address);
        Region& region =
            add({base + variable.address, variable.bytes, Kind::unchecked, variable.symbol});
        if (variable.address % traced_alignment == 0 && variable.address != 0 &&
            variable.address < shared_end_) {
            region.kind = Kind::shared;
            region.room_before = region.room_after = variable_room;
            poison(region);
        }
    }
    thread_locals_ = base;
}

void Memory::begin_launch(size_t dynamic_shared_bytes) {
    place_thread_locals();
    remove(dynamic_shared_);
    dynamic_shared_ = reinterpret_cast<Address>(dynamic_shared_memory());
    poison(add({.start = dynamic_shared_,
                .bytes = dynamic_shared_bytes,
                .kind = Kind::dynamic_shared,
                .room_after = limits::shared_bytes_opt_in - dynamic_shared_bytes}));
}

void Memory::end_block() {
    for (Region* region : in_use_) {
        if (region->space() == Space::shared) {
            poison(*region);
        }
    }
}

void Memory::end_launch() {
    end_block();
    for (Region* region : in_use_) {
        region->in_use = region->passed_by_host = false;
        region->parameter.clear();
        region->history.clear();
    }
    in_use_.clear();
}

Region* Memory::search(Address address) {
    const auto after = regions_.upper_bound(address);
    Region* before = after != regions_.begin() ? &std::prev(after)->second : nullptr;
    return before != nullptr && before->holds(address, 1) ? before : nullptr;
}

Region* Memory::nearest(Address address) {
    Region* best = nullptr;
    size_t least = SIZE_MAX;
    const auto consider = [&](Region& region) {
        const Address end = region.start + region.bytes;
        const size_t distance =
            address < region.start ? region.start - address : address - std::min(address, end);
        const size_t reach =
            region.kind == Kind::shared || region.kind == Kind::constant ? traced_alignment : 4096;
        if (region.kind != Kind::unchecked && distance < least &&
            (distance < reach || region.has_room_for(address, 1))) {
            best = &region;
            least = distance;
        }
    };
    const auto after = regions_.upper_bound(address);
    if (after != regions_.begin()) {
        consider(std::prev(after)->second);
    }
    if (after != regions_.end()) {
        consider(after->second);
    }
    return best;
}

}  // namespace warpsim::trace
