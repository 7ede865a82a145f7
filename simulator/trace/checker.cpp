// The checker's part in blocks, barriers and bounds, and its undoing. Races are in races.cpp.

#include "checker.hpp"

#include <cstring>

#include "runtime/limits.hpp"

namespace warpsim::trace {
namespace {

using engine::Access;

constexpr size_t saved_page_bytes = 1024;

// Whether these bytes still hold what fresh memory does. That is asked as well as whether they are
// written, because the host writes managed memory unseen.
bool is_poisoned(const Region& region, size_t offset, size_t bytes) {
    for (size_t at = offset; at < offset + bytes; ++at) {
        if (region.kind == Region::Kind::host_visible
                ? std::memcmp(region.data + at / 8 * 8, &untouched, 8) != 0
                : static_cast<unsigned char>(region.data[at]) != poison_byte) {
            return false;
        }
    }
    return true;
}

}  // namespace

void Checker::begin_block(const engine::Block& block) {
    Pass::begin_block(block);
    Seat& seat = block.seat < seats_.size() ? seats_[block.seat]
                                            : seats_.emplace_back(Seat{Ordering(signals_)});
    seat.block = block.index;
    seat.is_running = true;
    seat.is_sampled = setting_.sample.has(block.index);
    seat.ordering.begin_block(block.index, block.warps.size());
    seat.warps.assign(block.warps.size(), {});
    seat.copies.clear();
}

void Checker::end_block(const engine::Block& block) {
    seats_[block.seat].is_running = false;
    for (const auto& array : block.arrays) {
        if (array) Shadow::of(*array).in_use = false;
    }
}

Shadow& Checker::use(Region& region) {
    Shadow& shadow = Shadow::of(region);
    if (std::exchange(shadow.in_use, true)) return shadow;
    if (region.space() == Space::shared) {
        shadow.written.reset(region.bytes);
        shadow.changed_since_barrier = false;
        shadow.unrecorded_reads.clear();
    } else {
        used_.push_back(&region);
    }
    return shadow;
}

void Checker::save(Region& region, Shadow& shadow, size_t offset, size_t bytes) {
    if (shadow.saved_pages.empty()) shadow.saved_pages.resize(region.bytes / saved_page_bytes + 1);
    for (size_t page = offset / saved_page_bytes; page * saved_page_bytes < offset + bytes;
         ++page) {
        if (shadow.saved_pages[page]) continue;
        shadow.saved_pages[page] = true;
        char* start = region.data + page * saved_page_bytes;
        saved_.emplace_back(start, std::vector(start, std::min(start + saved_page_bytes,
                                                               region.data + region.bytes)));
    }
}

void Checker::undo() {
    for (const Seat& seat : seats_) {
        if (seat.is_running) findings_.forget_unset_reads(seat.block);
    }
    for (const auto& [start, bytes] : std::exchange(saved_, {})) std::ranges::copy(bytes, start);
    for (Region* region : used_) {
        Shadow& shadow = Shadow::of(*region);
        shadow.in_use = false;
        shadow.history.clear();
        shadow.saved_pages = {};
        for (const Operation operation : {Operation::load, Operation::store, Operation::atomic}) {
            Footprint footprint{region->start, region->name, operation};
            shadow.touched[static_cast<int>(operation)].move_to(footprint);
            if (!footprint.ranges.empty()) work_.footprints.push_back(std::move(footprint));
        }
    }
    for (Region* region : released_) region->freed = false;
    for (void* start : allocated_) __warpsim_free(start);
}

void* Checker::allocate(size_t bytes) {
    return allocated_.emplace_back(Pass::allocate(bytes));
}

void Checker::release(Address address) {
    if (Region* region = memory_.find(address);
        region != nullptr && region->start == address && !region->freed) {
        region->freed = true;
        released_.push_back(region);
    }
}

// The address is inside its region, but may still be outside its row.
void Checker::check_indices(const Access& access, const Region& region) {
    const auto [frame, pointer] = users_pointer(access);
    for (const auto& [slot, bits, array] : pointer->subscripts) {
        if (array->count <= 1) continue;  // Such an array stands for one of any length.
        const Word size = array->count;
        const engine::Lanes& indices = (*frame)[slot];
        const unsigned outside =
            engine::lanes_where([&](int lane) { return indices[lane] >= size; });
        for_each_lane(outside & access.lanes, [&](int lane) {
            findings_.outside_row(region, {access, lane}, indices[lane], size);
        });
    }
    // A vector may reach into the padding, as long as it begins in the row.
    for_each_lane(region.rows.pitch != 0 ? access.lanes : 0, [&](int lane) {
        if ((access.addresses[lane] - region.start) % region.rows.pitch >= region.rows.bytes)
            findings_.in_padding(region, {access, lane});
    });
}

// A struct may have padding, and a vector may reach into a row's. So a read is at fault only if
// nothing wrote any of it.
void Checker::check_written(const Access& access, const Region& region, const Shadow& shadow) {
    for_each_lane(shadow.written.is_all_set() ? 0 : access.lanes, [&](int lane) {
        const size_t offset = access.addresses[lane] - region.start;
        const bool is_padding =
            region.rows.pitch != 0 && offset % region.rows.pitch >= region.rows.bytes;
        if (!shadow.written.any(offset, access.bytes) && !is_padding &&
            is_poisoned(region, offset, access.bytes)) {
            findings_.unset_read(region, {access, lane});
        }
    });
}

void Checker::touch(const Access& access, Region& region) {
    check_indices(access, region);
    if (region.is_private()) return;
    Seat& seat = seats_[access.warp.block->seat];
    auto& trail = seat.warps[access.warp.index].last_accesses;
    std::erase_if(trail,
                  [&](Trail::LastAccess& last) { return (last.lanes &= ~access.lanes) == 0; });
    trail.push_back({access.lanes, engine::path_to(access.frame, access.step),
                     access.frame.line_of(access.step)});

    Shadow& shadow = use(region);
    TouchedBytes& touched = shadow.touched[static_cast<int>(access.operation)];
    for_each_lane(region.space() != Space::shared ? access.lanes : 0, [&](int lane) {
        touched.add(access.addresses[lane] - region.start, access.bytes);
    });
    if (region.kind == Region::Kind::constant) return;
    if (seat.is_sampled) {
        if (access.operation != Operation::store && !access.step.is_merge)
            check_written(access, region, shadow);
        if (!seat.copies.is_empty()) check_copies(access, region, seat.copies);
        check_races(access, region, shadow, seat.ordering);
    }
    for_each_lane(access.operation != Operation::load ? access.lanes : 0, [&](int lane) {
        const size_t offset = access.addresses[lane] - region.start;
        if (region.space() == Space::global) save(region, shadow, offset, access.bytes);
        shadow.written.set(offset, access.bytes);
    });
}

void Checker::read_texel(Address address, size_t bytes) {
    if (Region* region = memory_.find(address))
        use(*region).touched[static_cast<int>(Operation::load)].add(address - region->start, bytes);
}

void Checker::misuse(const Access& access, engine::Misuse misuse, const Region* region,
                     bool /*ends_launch*/) {
    findings_.misuse({access, static_cast<int>(lowest_lane(access.lanes))}, misuse, region);
}

void Checker::loop_back(const engine::Event& event) {
    engine::Path& furthest = seats_[event.warp.block->seat].warps[event.warp.index].furthest_loop;
    furthest = std::max(furthest, engine::path_to(event.frame, event.step));
}

void Checker::reach_barrier(const engine::Event& event) {
    const engine::Block& block = *event.warp.block;
    Seat& seat = seats_[block.seat];
    if (block.waiting == 0)
        seat.barrier_reach =
            std::max(block.barrier_path, seat.warps[event.warp.index].furthest_loop);
}

// A GPU does not wait for threads that have exited, so leaving early is no fault. But a thread that
// used memory beyond the barrier, and beyond any loop that led back to it, has skipped it.
void Checker::open_barrier(const engine::Block& block) {
    Seat& seat = seats_[block.seat];
    for (const engine::WarpState& warp : block.warps) {
        Trail& trail = seat.warps[warp.index];
        for (const Trail::LastAccess& last : trail.last_accesses) {
            for_each_lane(last.path > seat.barrier_reach ? last.lanes & ~warp.lanes.alive : 0,
                          [&](int lane) {
                              findings_.skipped_barrier(
                                  block.first_waiting, {block.index, warp.thread(lane), last.line});
                          });
        }
        trail.last_accesses.clear();
        trail.furthest_loop = {};
    }
    for (const auto& array : block.arrays) {
        if (!array) continue;
        Shadow& shadow = Shadow::of(*array);
        shadow.written.notice_if_all_set(array->bytes);
        shadow.changed_since_barrier = false;
        shadow.unrecorded_reads.clear();
    }
    seat.ordering.barrier();
}

void Checker::meet(const engine::WarpState& warp, unsigned lanes, WarpOp op) {
    for (const auto& array : warp.block->arrays) {
        if (array) record_reads(Shadow::of(*array), seats_[warp.block->seat].ordering);
    }
    seats_[warp.block->seat].ordering.meet(warp.index, lanes, lanes == warp.lanes.alive,
                                           op == WarpOp::sync);
}

void Checker::open_tile(const engine::Block& block, int first_warp, int warps) {
    for (int i = first_warp; i < first_warp + warps; ++i)
        meet(block.warps[i], block.warps[i].lanes.alive, WarpOp::sync);
    seats_[block.seat].ordering.meet_in_tile(first_warp, warps);
}

void Checker::fence(const engine::Event& event, bool whole_device) {
    for_each_lane(event.lanes, [&](int lane) {
        seats_[event.warp.block->seat].ordering.fence(event.warp.thread(lane), whole_device);
    });
}

}  // namespace warpsim::trace
