#include "heap.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <map>
#include <mutex>
#include <vector>

#include "limits.hpp"
#include "observer.hpp"

namespace warpsim::heap {
namespace {

// Poisoned room on both sides, so that a kernel that is off by a little does not wreck malloc.
constexpr size_t margin = limits::alignment;

// From this size on, memory is poisoned only as it is touched.
constexpr size_t lazy_bytes = size_t{128} << 20;
constexpr size_t tile_bytes = size_t{4} << 20;

struct Allocation {
    size_t bytes;
    Kind kind;
};

struct Heap {
    std::mutex mutex;
    std::map<const char*, Allocation> allocations;
    size_t device_bytes = 0;
};

// Never destroyed: the user's static objects may free their memory very late.
Heap& the_heap() {
    static Heap& heap = *new Heap;
    return heap;
}

bool is_on_device(Kind kind) {
    return kind == Kind::device || kind == Kind::managed;
}

size_t padded(size_t bytes) {
    const size_t unit = bytes < lazy_bytes ? margin : tile_bytes;
    return (bytes + 2 * margin + unit - 1) / unit * unit;
}

// A nameless file full of poison, or -1.
int make_poison_tile() {
    std::FILE* file = std::tmpfile();
    const std::vector<unsigned char> poison(tile_bytes, poison_byte);
    const bool written = file != nullptr && std::fwrite(poison.data(), tile_bytes, 1, file) == 1 &&
                         std::fflush(file) == 0;
    return written ? fileno(file) : -1;
}

// Maps one tile of poison over and over, copy-on-write.
char* map_poisoned(size_t bytes) {
    static const int tile = make_poison_tile();
    constexpr int access = PROT_READ | PROT_WRITE;
    void* mapping = mmap(nullptr, bytes, access, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapping == MAP_FAILED) {
        return nullptr;
    }
    char* start = static_cast<char*>(mapping);
    for (char* part = start; part < start + bytes; part += tile_bytes) {
        if (tile < 0) {
            std::memset(part, poison_byte, tile_bytes);
        } else if (mmap(part, tile_bytes, access, MAP_PRIVATE | MAP_FIXED, tile, 0) == MAP_FAILED) {
            munmap(start, bytes);
            return nullptr;
        }
    }
    return start;
}

char* obtain_padded(size_t bytes) {
    if (bytes >= lazy_bytes) {
        return map_poisoned(padded(bytes));
    }
    void* start = std::aligned_alloc(limits::alignment, padded(bytes));
    return start != nullptr ? static_cast<char*>(std::memset(start, poison_byte, padded(bytes)))
                            : nullptr;
}

char* obtain(size_t bytes, Kind kind) {
    if (observer != nullptr) {
        return static_cast<char*>(observer->allocate(bytes, kind));
    }
    char* start = obtain_padded(bytes);
    return start != nullptr ? start + margin : nullptr;
}

void give_back(const char* address, Allocation allocation) {
    the_heap().device_bytes -= is_on_device(allocation.kind) ? allocation.bytes : 0;
    if (observer != nullptr) {
        observer->release(address);
        return;
    }
    if (allocation.kind == Kind::registered || allocation.kind == Kind::symbol) {
        return;
    }
    char* start = const_cast<char*>(address) - margin;
    if (allocation.bytes >= lazy_bytes) {
        munmap(start, padded(allocation.bytes));
    } else {
        std::free(start);
    }
}

}  // namespace

void* allocate(size_t bytes, Kind kind) {
    Heap& heap = the_heap();
    const std::lock_guard lock(heap.mutex);
    const size_t room = limits::device_bytes() - (is_on_device(kind) ? heap.device_bytes : 0);
    char* start = bytes <= room ? obtain(bytes, kind) : nullptr;
    if (start == nullptr) {
        return nullptr;
    }
    heap.allocations[start] = {bytes, kind};
    heap.device_bytes += is_on_device(kind) ? bytes : 0;
    return start;
}

void adopt(void* address, size_t bytes, Kind kind) {
    const std::lock_guard lock(the_heap().mutex);
    the_heap().allocations.insert({static_cast<char*>(address), {bytes, kind}});
    if (observer != nullptr) {
        observer->adopt(address, bytes, kind);
    }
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
    for (const auto& [address, allocation] : heap.allocations) {
        give_back(address, allocation);
    }
    heap.allocations.clear();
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

size_t free_device_bytes() {
    const std::lock_guard lock(the_heap().mutex);
    return limits::device_bytes() - the_heap().device_bytes;
}

}  // namespace warpsim::heap
