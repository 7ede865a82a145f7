// The checker's part in races, those with an asynchronous copy among them.

#include <cstring>

#include "checker.hpp"

namespace warpsim::trace {
namespace {

constexpr size_t most_unrecorded_reads = 4096;

template <class Visit>
__attribute__((always_inline)) inline void for_each_cell(History& history, size_t offset,
                                                         size_t bytes, Visit visit) {
    for (const size_t end = offset + bytes; offset < end;) {
        const size_t part =
            std::min(end - offset, History::page_bytes - offset % History::page_bytes);
        const auto [cells, count] = history.cells(offset, part);
        std::for_each(cells, cells + count, visit);
        offset += part;
    }
}

// Whether the lane stores what is there already, or what an earlier lane of its step is storing.
bool stores_same_value(const Use& use, const Region& region) {
    const engine::Access& access = use.access;
    const char* before = region.data + (use.address() - region.start);
    for_each_lane(access.lanes & ((1U << use.lane) - 1), [&](int lane) {
        if (access.addresses[lane] == use.address()) before = (*access.values)[lane];
    });
    const char* value = (*access.values)[use.lane];
    return value != nullptr && before != nullptr && std::memcmp(before, value, access.bytes) == 0;
}

}  // namespace

void Checker::check_race(const Use& use, Region& region, Shadow& shadow, const Ordering& ordering) {
    const Operation operation = use.access.operation;
    const Stamp now = ordering.stamp(use.place().thread, use.place().line);
    const auto races = [&](Stamp earlier, bool is_read) {
        return !ordering.precedes(earlier, is_read, now.thread, region.space() == Space::shared);
    };
    // Each kind of conflict counts once for the access, however many cells it covers.
    Stamp write;
    Stamp atomic;
    Stamp read;
    for_each_cell(shadow.history, use.address() - region.start, use.access.bytes, [&](Cell& cell) {
        const bool after_write = races(cell.write, false);
        write = after_write ? cell.write : write;
        if (use.access.step.is_guess) return;
        // Atomics on one cell are in order among themselves, so the last stands for all.
        if (operation != Operation::atomic && races(cell.atomic, false)) atomic = cell.atomic;
        if (operation == Operation::load) {
            cell.reads[races(cell.reads[0], true) ? 1 : 0] = now;
            return;
        }
        for (const Stamp earlier : cell.reads) {
            // A thread that reads back its own write is covered by the verdict on that write.
            const bool read_back = after_write && earlier.thread == cell.write.thread &&
                                   earlier.block == cell.write.block;
            read = !read_back && races(earlier, true) ? earlier : read;
        }
        if (operation == Operation::atomic) {
            cell.atomic = now;
        } else {
            cell = {now, {}, {}};
        }
    });
    const auto report = [&](Operation earlier_operation, Stamp earlier) {
        if (earlier.time == 0) return;
        findings_.race(region, use,
                       {earlier_operation,
                        {earlier.block, static_cast<int>(earlier.thread), earlier.line},
                        ordering.lacks_only_fence(earlier, now.thread)});
    };
    report(Operation::load, read);
    report(Operation::atomic, atomic);
    if (write.time != 0 && operation == Operation::store && stores_same_value(use, region)) {
        findings_.same_value_writes(region, now.line);
    } else {
        report(Operation::store, write);
    }
}

void Checker::record_reads(Shadow& shadow, const Ordering& ordering) {
    for (const Shadow::Read& read : shadow.unrecorded_reads) {
        for_each_lane(read.lanes, [&](int lane) {
            Stamp stamp = read.first_lane;
            stamp.thread += lane;
            for_each_cell(shadow.history, read.offsets[lane], read.bytes, [&](Cell& cell) {
                cell.reads[ordering.precedes(cell.reads[0], true, stamp.thread, true) ? 0 : 1] =
                    stamp;
            });
        });
    }
    shadow.unrecorded_reads.clear();
}

void Checker::check_races(const engine::Access& access, Region& region, Shadow& shadow,
                          Ordering& ordering) {
    const engine::Step& step = access.step;
    const bool is_atomic = access.operation == Operation::atomic;
    const bool listens = is_atomic ? users_step(access).second->result_is_used : step.is_poll;
    const bool sends = is_atomic || (access.operation == Operation::store && step.is_volatile);
    const bool is_plain_read =
        access.operation == Operation::load && !step.is_poll && !step.is_guess;
    const bool in_shared = region.space() == Space::shared;
    const LineId line = access.frame.line_of(step);
    if (in_shared) {
        shadow.changed_since_barrier |= access.operation != Operation::load;
        if (shadow.changed_since_barrier || shadow.unrecorded_reads.size() >= most_unrecorded_reads)
            record_reads(shadow, ordering);
        if (!shadow.changed_since_barrier && is_plain_read) {
            Shadow::Read& read = shadow.unrecorded_reads.emplace_back();
            read = {ordering.stamp(access.warp.thread(0), line), access.lanes, access.bytes, {}};
            for (int lane = 0; lane < warpSize; ++lane)
                read.offsets[lane] = access.addresses[lane] - region.start;
            return;
        }
    }

    for_each_lane(access.lanes, [&](int lane) {
        const int thread = access.warp.thread(lane);
        // Most accesses are reads of one word that nothing has changed.
        if (const size_t offset = access.addresses[lane] - region.start;
            is_plain_read && access.bytes == 4 && offset % 4 == 0) {
            const auto [cell, count] = shadow.history.cells(offset, 4);
            if (count == 1 && cell->write.time == 0 && cell->atomic.time == 0) {
                cell->reads[ordering.precedes(cell->reads[0], true, thread, in_shared) ? 0 : 1] =
                    ordering.stamp(thread, line);
                return;
            }
        }
        if (listens) ordering.listen(thread, access.addresses[lane]);
        // A loop that waits for a flag is meant to overlap the write that it waits for.
        if (!step.is_poll) check_race({access, lane}, region, shadow, ordering);
        // A lock that is opened by a plain store has a race of its own, but still guards its data.
        if (sends || (access.operation == Operation::store &&
                      ordering.has_listened(thread, access.addresses[lane])))
            ordering.send(thread, access.addresses[lane]);
    });
}

void Checker::start_copy(const engine::Event& event, Region& array, Address to, size_t bytes) {
    if (Seat& seat = seats_[event.warp.block->seat]; seat.is_sampled)
        seat.copies.start({&array, to, bytes, event.first()});
}

void Checker::commit_copies(const engine::Event& event) {
    seats_[event.warp.block->seat].copies.commit(event.first().thread);
}

// A copy may land as late as the wait, so other threads need a barrier after that.
void Checker::await_copies(const engine::Event& event, size_t batches_left) {
    Seat& seat = seats_[event.warp.block->seat];
    for (const AsyncCopies::Copy& copy : seat.copies.wait(event.first().thread, batches_left)) {
        Shadow& shadow = Shadow::of(*copy.array);
        shadow.changed_since_barrier = true;
        for_each_cell(shadow.history, copy.to - copy.array->start, copy.bytes, [&](Cell& cell) {
            cell.write = seat.ordering.stamp(copy.place.thread, copy.place.line);
        });
    }
}

void Checker::check_copies(const engine::Access& access, const Region& region,
                           const AsyncCopies& copies) {
    // A library's store is itself such a copy, which takes over from the earlier one.
    if (access.operation == Operation::store && access.frame.code->line == 0) return;
    for_each_lane(access.lanes, [&](int lane) {
        if (const auto* copy = copies.overlapping(access.addresses[lane], access.bytes))
            findings_.unawaited_copy(region, {access, lane}, copy->place,
                                     copies.is_committed(*copy));
    });
}

}  // namespace warpsim::trace
