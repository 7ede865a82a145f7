#pragma once

// The memory that one copy, fill or launch has used.

#include <bit>
#include <optional>
#include <utility>

#include "engine/memory.hpp"

namespace warpsim::trace {

using engine::Address;

struct Range {
    Address first;
    Address end;

    bool operator==(const Range&) const = default;
};

inline bool order_matters(Operation a, Operation b) {
    return a != b || a == Operation::store;
}

// What was done to one allocation or variable.
struct Footprint {
    Address region;
    std::string name;
    Operation operation;
    std::vector<Range> ranges = {};  // In order, and apart.

    bool operator==(const Footprint&) const = default;

    [[nodiscard]] Range extent() const { return {ranges.front().first, ranges.back().end}; }

    void append(Range range) {
        if (!ranges.empty() && ranges.back().end >= range.first) {
            ranges.back().end = range.end;
        } else {
            ranges.push_back(range);
        }
    }

    // The first address at which the order of this and another use matters.
    [[nodiscard]] std::optional<Address> clash(Operation other, Range range) const {
        if (!order_matters(operation, other)) return std::nullopt;
        const auto found = std::ranges::upper_bound(ranges, range.first, {}, &Range::end);
        if (found == ranges.end() || found->first >= range.end) return std::nullopt;
        return std::max(found->first, range.first);
    }

    [[nodiscard]] std::optional<Address> clash(const Footprint& other) const {
        for (size_t i = 0; region == other.region && i < other.ranges.size(); ++i) {
            if (const auto address = clash(other.operation, other.ranges[i])) return address;
        }
        return std::nullopt;
    }
};

// Covers many footprints roughly, so that most searches among them can be spared.
class Outline {
public:
    void add(const Footprint& footprint) {
        auto& firsts = firsts_by_end_[static_cast<int>(footprint.operation)];
        Range range = footprint.extent();
        for (auto next = firsts.lower_bound(range.first);
             next != firsts.end() && next->second <= range.end; next = firsts.erase(next))
            range = {std::min(range.first, next->second), std::max(range.end, next->first)};
        firsts[range.end] = range.first;
    }

    [[nodiscard]] bool may_clash(Operation operation, Range range) const {
        for (size_t other = 0; other < firsts_by_end_.size(); ++other) {
            const auto next = firsts_by_end_[other].upper_bound(range.first);
            if (order_matters(operation, static_cast<Operation>(other)) &&
                next != firsts_by_end_[other].end() && next->second < range.end)
                return true;
        }
        return false;
    }

private:
    std::array<std::map<Address, Address>, 3> firsts_by_end_;  // By the operation.
};

// Gathers a footprint from accesses in any order, with a bit for each byte.
class TouchedBytes {
public:
    void add(size_t offset, size_t bytes) {
        for (const size_t end = offset + bytes; offset < end;) {
            const size_t page = offset / page_bytes;
            if (page >= pages_.size()) pages_.resize(page + 1);
            if (!pages_[page]) pages_[page] = std::make_unique<Page>();
            std::uint64_t& word = (*pages_[page])[offset % page_bytes / 64];
            word |= take_bits(offset, end);
        }
    }

    // Leaves this empty.
    void move_to(Footprint& footprint) {
        Address base = footprint.region;
        for (const auto& page : std::exchange(pages_, {})) {
            for (size_t i = 0; page && i < page->size(); ++i) {
                for (std::uint64_t bits = (*page)[i]; bits != 0;) {
                    const int first = std::countr_zero(bits);
                    const int end = first + std::countr_one(bits >> first);
                    footprint.append({base + 64 * i + first, base + 64 * i + end});
                    bits = end < 64 ? bits >> end << end : 0;
                }
            }
            base += page_bytes;
        }
    }

    // The bits from `offset` to `end` or to the end of their word, whichever is first.
    static std::uint64_t take_bits(size_t& offset, size_t end) {
        const size_t first = offset % 64;
        const size_t count = std::min(64 - first, end - offset);
        offset += count;
        return ~std::uint64_t{0} >> (64 - count) << first;
    }

private:
    static constexpr size_t page_bytes = 16384;
    using Page = std::array<std::uint64_t, page_bytes / 64>;

    std::vector<std::unique_ptr<Page>> pages_;
};

}  // namespace warpsim::trace
