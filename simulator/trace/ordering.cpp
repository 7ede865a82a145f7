#include "ordering.hpp"

#include <bit>
#include <span>

#include "runtime/warp.hpp"

namespace warpsim::trace {

void Signals::join(Heard& heard, const Heard& more) {
    for (const auto& [address, number] : more) heard[address] = std::max(heard[address], number);
}

void Signals::publish(Address address, std::uint32_t block, int who, std::uint32_t time,
                      bool whole_device) {
    if (time == 0) return;
    std::vector<Publication>& list = publications_[std::uint64_t{block} << 11 | who];
    if (list.empty() || list.back().address != address || list.back().time < time ||
        list.back().whole_device < whole_device) {
        list.push_back({address, ++count_, time, whole_device});
    }
}

void Signals::listen(Address address, Heard& heard) const {
    if (const auto found = passed_on_.find(address); found != passed_on_.end()) {
        join(heard, found->second);
        heard[address] = count_;
    }
}

bool Signals::covers(const Heard& heard, Stamp earlier, std::uint32_t listeners_block) const {
    for (const int who :
         {static_cast<int>(earlier.thread), whole_warp(earlier.thread), whole_block}) {
        const auto list = publications_.find(std::uint64_t{earlier.block} << 11 | who);
        if (list == publications_.end()) continue;
        for (auto one = list->second.rbegin(); one != list->second.rend(); ++one) {
            const auto known = heard.find(one->address);
            if (earlier.time <= one->time && known != heard.end() && one->number <= known->second &&
                (one->whole_device || earlier.block == listeners_block)) {
                return true;
            }
        }
    }
    return false;
}

void Ordering::begin_block(std::uint32_t block, size_t warps) {
    block_ = block;
    now_ = 1;
    barrier_ = 0;
    for (std::vector<WarpClock>* clocks : {&synced_, &met_}) {
        clocks->resize(warps);
        for (WarpClock& clock : *clocks) clock.reset();
    }
    tiles_.reset();
    if (has_signals_ || threads_.empty()) threads_.assign(warps * 32, {});
    has_signals_ = false;
    last_fence_ = {};
    whole_block_ = {};
}

// Where threads fence and then meet at a barrier, any one of them may signal for all.
void Ordering::barrier() {
    barrier_ = ++now_;
    if (!has_signals_) return;
    whole_block_.fence = last_fence_;
    for (Thread& thread : threads_) {
        Signals::join(whole_block_.heard, std::exchange(thread.heard, {}));
        if (thread.listened_at != 0)
            whole_block_.listened_at = std::exchange(thread.listened_at, 0);
    }
}

void Ordering::meet(int warp, unsigned lanes, bool whole_warp, bool is_syncwarp) {
    met_[warp].join(lanes, whole_warp, ++now_);
    if (is_syncwarp) synced_[warp].join(lanes, whole_warp, now_);
    if (!has_signals_) return;
    // Lanes that fence and then meet may leave it to one of them to signal.
    std::uint32_t fenced = 0;
    for_each_lane(is_syncwarp ? lanes : 0, [&](int lane) {
        fenced = std::max(fenced, threads_[warp * 32 + lane].fence.own);
    });
    for_each_lane(lanes, [&](int lane) {
        Fence& fence = threads_[warp * 32 + lane].fence;
        fence.warp = fence.own != 0 ? std::max(fence.warp, fenced) : 0;
    });
    Signals::Heard heard;
    for_each_lane(lanes, [&](int lane) { Signals::join(heard, threads_[warp * 32 + lane].heard); });
    for_each_lane(lanes, [&](int lane) { threads_[warp * 32 + lane].heard = heard; });
}

void Ordering::meet_in_tile(int first_warp, int warps) {
    tiles_.join(~0U >> (32 - warps) << first_warp, false, ++now_);
    if (!has_signals_) return;
    const auto tile = std::span(threads_).subspan(first_warp * 32UL, warps * 32UL);
    Signals::Heard heard;
    for (const Thread& thread : tile) Signals::join(heard, thread.heard);
    for (Thread& thread : tile) thread.heard = heard;
}

void Ordering::fence(int thread, bool whole_device) {
    const auto just_before = [](std::uint32_t time) { return time > 0 ? time - 1 : 0; };
    has_signals_ = true;
    last_fence_ =
        threads_[thread].fence = {now_++, just_before(synced_[thread / 32].heard_by_all()),
                                  just_before(barrier_), whole_device};
}

void Ordering::send(int thread, Address address) {
    signals_.last_sent[block_] = {address, now_++};
    const Fence& own = threads_[thread].fence;
    const Fence& common = whole_block_.fence;
    if (own.own == 0 && common.own == 0) return;
    signals_.publish(address, block_, thread, own.own, own.whole_device);
    signals_.publish(address, block_, Signals::whole_warp(thread), own.warp, own.whole_device);
    // The fence also covers the warps that met this one in a tile.
    for (int warp = 0; warp < std::ssize(synced_); ++warp) {
        if (const std::uint32_t met = tiles_.heard(thread / 32, warp); met != 0)
            signals_.publish(address, block_, Signals::whole_warp(warp * 32),
                             std::min(met - 1, own.own), own.whole_device);
    }
    signals_.publish(address, block_, Signals::whole_block, own.block, own.whole_device);
    signals_.publish(address, block_, Signals::whole_block, common.own, common.whole_device);
    signals_.pass_on(address, threads_[thread].heard);
    signals_.pass_on(address, whole_block_.heard);
}

void Ordering::listen(int thread, Address address) {
    has_signals_ = true;
    threads_[thread].listened_at = address;
    signals_.listen(address, threads_[thread].heard);
}

bool Ordering::has_heard_of(Stamp earlier, int thread) const {
    for (const Signals::Heard* heard : {&threads_[thread].heard, &whole_block_.heard}) {
        if (!heard->empty() && signals_.covers(*heard, earlier, block_)) return true;
    }
    return false;
}

bool Ordering::lacks_only_fence(Stamp earlier, int thread) const {
    const auto sent = signals_.last_sent.find(earlier.block);
    return sent != signals_.last_sent.end() && earlier.time <= sent->second.second &&
           (sent->second.first == threads_[thread].listened_at ||
            sent->second.first == whole_block_.listened_at);
}

void WarpClock::join(unsigned lanes, bool whole_warp, std::uint32_t now) {
    if (whole_warp) {
        all_ = now;
        return;
    }
    if (!has_pairs_) {
        pairs_ = {};
        has_pairs_ = true;
    }
    // Each lane also passes on what it has heard from others.
    std::array<std::uint32_t, 32> joined = {};
    for (unsigned rest = lanes; rest != 0; rest &= rest - 1) {
        const int lane = std::countr_zero(rest);
        for (int from = 0; from < 32; ++from) {
            joined[from] = std::max(joined[from], pairs_[lane][from]);
        }
        joined[lane] = now;
    }
    for (unsigned rest = lanes; rest != 0; rest &= rest - 1) {
        pairs_[std::countr_zero(rest)] = joined;
    }
}

}  // namespace warpsim::trace
