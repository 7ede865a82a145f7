#pragma once

// What the tracer remembers about each byte of device memory.

#include <algorithm>
#include <cstdint>
#include <memory>
#include <vector>

#include "footprint.hpp"

namespace warpsim::trace {

// Which bytes have been written, a bit each.
class WrittenBytes {
public:
    void reset(size_t bytes) { words_.assign(bytes / 64 + 1, 0); }
    void set_all() { words_ = std::vector<std::uint64_t>(); }
    void notice_if_all_set(size_t bytes) {
        if (!any(0, bytes, false)) set_all();
    }
    [[nodiscard]] bool is_all_set() const { return words_.empty(); }

    void set(size_t offset, size_t bytes, bool written = true) {
        for (const size_t end = offset + bytes; offset < end && !is_all_set();) {
            const std::uint64_t mask = TouchedBytes::take_bits(offset, end);
            std::uint64_t& word = words_[(offset - 1) / 64];
            word = written ? word | mask : word & ~mask;
        }
    }

    // Whether any of the bytes is written or, with `written` false, any is not.
    [[nodiscard]] bool any(size_t offset, size_t bytes, bool written = true) const {
        if (is_all_set()) {
            return written;
        }
        for (const size_t end = offset + bytes; offset < end;) {
            const std::uint64_t mask = TouchedBytes::take_bits(offset, end);
            const std::uint64_t word = words_[(offset - 1) / 64];
            if (((written ? word : ~word) & mask) != 0) {
                return true;
            }
        }
        return false;
    }

private:
    std::vector<std::uint64_t> words_;
};

// One access: who made it, when and where.
struct Stamp {
    std::uint32_t block = 0;  // In the order of running.
    std::uint32_t time = 0;   // On its block's clock, which starts at 1. So 0 is no access.
    std::uint32_t thread : 10 = 0;
    std::uint32_t line : 22 = 0;
};

// The accesses that a later one could race with. Two reads are enough: whichever thread writes
// next, one of them is another's.
struct Cell {
    Stamp write;
    Stamp atomic;
    Stamp reads[2];
};

// The cells of one array during one launch. They are made a page at a time as it is touched, one
// for each word, until something narrower makes the page need one for each byte.
class History {
public:
    static constexpr size_t page_bytes = 512;

    struct Span {
        Cell* first;
        size_t count;
    };

    // For an access that stays in one page.
    Span cells(size_t offset, size_t bytes) {
        const size_t index = offset / page_bytes;
        const int shift = (offset | bytes) % 4 == 0 ? 2 : 0;
        if (index >= pages_.size() || shift < pages_[index].shift) {
            refine(index, shift);
        }
        const Page& page = pages_[index];
        return {&page.cells[offset % page_bytes >> page.shift], bytes >> page.shift};
    }

    void clear() { pages_ = std::vector<Page>(); }

private:
    struct Page {
        std::unique_ptr<Cell[]> cells;
        int shift = 9;  // Of the bytes in a cell. This is coarser than any access.
    };

    __attribute__((noinline)) void refine(size_t index, int shift) {
        pages_.resize(std::max(pages_.size(), index + 1));
        Page& page = pages_[index];
        auto finer = std::make_unique<Cell[]>(page_bytes >> shift);
        for (size_t i = 0; page.cells && i < page_bytes; ++i) {
            finer[i] = page.cells[i >> page.shift];
        }
        page = {std::move(finer), shift};
    }

    std::vector<Page> pages_;
};

// All of that for one region. It is kept in the region's notes.
struct Shadow {
    WrittenBytes written;
    // These last for one launch.
    bool in_use = false;
    History history;
    std::array<TouchedBytes, 3> touched;  // By the operation.
    std::vector<bool> saved_pages;

    // Between two barriers, most shared arrays are only read. Such reads cannot race, so they go
    // into the history only if a write follows after all.
    struct Read {
        Stamp first_lane;
        unsigned lanes;
        size_t bytes;
        std::array<std::uint32_t, 32> offsets;
    };
    bool changed_since_barrier = false;
    std::vector<Read> unrecorded_reads;

    static Shadow& of(engine::Region& region) {
        if (!region.notes) region.notes = std::make_shared<Shadow>();
        return *static_cast<Shadow*>(region.notes.get());
    }
};

// Fills fresh memory that the host may write unseen. Its numbers are as far off as the usual
// poison's, but no program would store them, so a word that still holds it has not been written.
inline constexpr std::uint64_t untouched = 0xcdcacc3d'cdcbce17;

}  // namespace warpsim::trace
