#include "heap.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <deque>
#include <map>
#include <mutex>
#include <vector>

#include "limits.hpp"
#include "observer.hpp"

namespace warpsim::heap {
namespace {

// This much of the room is poisoned too, so that a kernel that is off by a little reads poison.
constexpr size_t margin = limits::alignment;

// Freed memory keeps its addresses for a while, so that a later use of it can be recognised.
constexpr size_t most_freed = 4096;
constexpr size_t most_freed_bytes = size_t{64} << 30;

// From this size on, memory is poisoned only as it is touched.
constexpr size_t lazy_bytes = size_t{128} << 20;
constexpr size_t tile_bytes = size_t{4} << 20;

// Allocations are asked for side by side, terabytes from anything of the host's. So an overrun that
// is longer than the room ends in a crash, and not in the host's data.
constexpr std::uint64_t first_address = std::uint64_t{32} << 40;
constexpr std::uint64_t address_range = std::uint64_t{16} << 40;

struct Allocation {
    size_t bytes;
    Kind kind;
};

struct Heap {
    std::recursive_mutex mutex;
    std::map<const char*, Allocation> allocations;
    size_t device_bytes = 0;
    std::deque<std::pair<char*, size_t>> freed;
    size_t freed_bytes = 0;
    std::uint64_t mapped_bytes = 0;  // Since the program began.
};

// Never destroyed: the user's static objects may free their memory very late.
Heap& the_heap() {
    static Heap& heap = *new Heap;
    return heap;
}

bool is_on_device(Kind kind) {
    return kind == Kind::device || kind == Kind::managed;
}

// A nameless file full of poison, or -1.
int make_poison_tile() {
    std::FILE* file = std::tmpfile();
    const std::vector<unsigned char> poison(tile_bytes, poison_byte);
    const bool written = file != nullptr && std::fwrite(poison.data(), tile_bytes, 1, file) == 1 &&
                         std::fflush(file) == 0;
    return written ? fileno(file) : -1;
}

// A large allocation maps one tile of poison over and over, copy-on-write.
char* obtain(size_t bytes) {
    constexpr int access = PROT_READ | PROT_WRITE;
    const std::uintptr_t wanted = first_address + the_heap().mapped_bytes % address_range;
    void* mapping = mmap(reinterpret_cast<void*>(wanted), with_room(bytes), access,
                         MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (mapping == MAP_FAILED) return nullptr;
    the_heap().mapped_bytes += with_room(bytes);
    if (bytes < tile_bytes) madvise(mapping, with_room(bytes), MADV_NOHUGEPAGE);
    char* start = static_cast<char*>(mapping) + room;
    size_t done = 0;
    for (; bytes >= lazy_bytes && done + tile_bytes <= bytes; done += tile_bytes) {
        static const int tile = make_poison_tile();
        if (tile < 0 ||
            mmap(start + done, tile_bytes, access, MAP_PRIVATE | MAP_FIXED, tile, 0) == MAP_FAILED)
            break;
    }
    std::memset(start - margin, poison_byte, margin);
    std::memset(start + done, poison_byte, bytes - done + margin);
    return start;
}

void give_back(const char* address, Allocation allocation) {
    Heap& heap = the_heap();
    heap.device_bytes -= is_on_device(allocation.kind) ? allocation.bytes : 0;
    if (allocation.kind == Kind::registered) return observer->forgotten(address);
    observer->released(address);
    char* start = const_cast<char*>(address);
    madvise(start - room, with_room(allocation.bytes), MADV_DONTNEED);
    heap.freed.emplace_back(start, allocation.bytes);
    heap.freed_bytes += allocation.bytes;
    while (heap.freed.size() > most_freed || heap.freed_bytes > most_freed_bytes) {
        const auto [oldest, bytes] = heap.freed.front();
        observer->forgotten(oldest);
        munmap(oldest - room, with_room(bytes));
        heap.freed_bytes -= bytes;
        heap.freed.pop_front();
    }
}

}  // namespace

std::recursive_mutex& mutex() {
    return the_heap().mutex;
}

void* allocate(size_t bytes, Kind kind, Rows rows) {
    Heap& heap = the_heap();
    const std::lock_guard lock(heap.mutex);
    const size_t left = limits::device_bytes() - (is_on_device(kind) ? heap.device_bytes : 0);
    char* start = bytes <= left ? obtain(bytes) : nullptr;
    if (start == nullptr) return nullptr;
    heap.allocations[start] = {bytes, kind};
    heap.device_bytes += is_on_device(kind) ? bytes : 0;
    observer->allocated(start, bytes, kind, rows);
    return start;
}

void adopt(void* address, size_t bytes, Kind kind) {
    const std::lock_guard lock(the_heap().mutex);
    the_heap().allocations.insert({static_cast<char*>(address), {bytes, kind}});
    if (kind == Kind::registered) observer->allocated(address, bytes, kind, {});
}

bool release(void* address, Kind kind) {
    Heap& heap = the_heap();
    const std::lock_guard lock(heap.mutex);
    const auto found = heap.allocations.find(static_cast<char*>(address));
    if (found == heap.allocations.end() || found->second.kind != kind) {
        return false;
    }
    give_back(found->first, found->second);
    heap.allocations.erase(found);
    return true;
}

void release_all() {
    Heap& heap = the_heap();
    const std::lock_guard lock(heap.mutex);
    std::erase_if(heap.allocations, [](const auto& entry) {
        const auto& [address, allocation] = entry;
        const bool stays =
            allocation.kind == Kind::symbol || allocation.kind == Kind::managed_variable;
        if (!stays) give_back(address, allocation);
        return !stays;
    });
}

Place locate(const void* address) {
    Heap& heap = the_heap();
    const std::lock_guard lock(heap.mutex);
    const char* byte = static_cast<const char*>(address);
    auto found = heap.allocations.upper_bound(byte);
    if (found == heap.allocations.begin()) {
        return {};
    }
    const auto& [start, allocation] = *--found;
    const size_t offset = byte - start;
    return offset < allocation.bytes ? Place{allocation.kind, allocation.bytes - offset} : Place{};
}

bool was_freed(const void* address) {
    const std::lock_guard lock(the_heap().mutex);
    return std::ranges::any_of(the_heap().freed, [&](const auto& freed) {
        return address >= freed.first && address < freed.first + freed.second;
    });
}

size_t free_device_bytes() {
    const std::lock_guard lock(the_heap().mutex);
    return limits::device_bytes() - the_heap().device_bytes;
}

}  // namespace warpsim::heap
