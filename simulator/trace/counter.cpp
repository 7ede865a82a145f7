#include "counter.hpp"

#include <warpsim/memory_rules.hpp>

#include "report/sums.hpp"

namespace warpsim::trace {
namespace {

struct Price {
    int cost;
    int ideal;
};

int most_lanes_on_one_address(const WarpRequest& request) {
    int most = 0;
    for (unsigned rest = request.active; rest != 0;) {
        const std::uint64_t address = request.address[std::countr_zero(rest)];
        unsigned same = 0;
        for (int lane = 0; lane < warp_lanes; ++lane) {
            same |= request.address[lane] == address ? rest & 1U << lane : 0;
        }
        most = std::max(most, std::popcount(same));
        rest &= ~same;
    }
    return most;
}

// Most requests to shared memory have no conflict, which is quicker to see than to schedule.
bool has_one_word_a_bank(const WarpRequest& request) {
    std::uint64_t words[warp_lanes];
    const auto word = [&](int lane) { return request.address[lane] / bank_bytes; };
    for_each_lane(request.active, [&](int lane) { words[word(lane) % warp_lanes] = word(lane); });
    std::uint64_t differences = 0;
    for_each_lane(request.active,
                  [&](int lane) { differences |= words[word(lane) % warp_lanes] ^ word(lane); });
    return differences == 0;
}

Price price_of(const WarpRequest& request, Space space, Operation operation) {
    if (operation == Operation::atomic) {
        return {most_lanes_on_one_address(request), 1};
    }
    if (space == Space::shared) {
        if (request.width <= bank_bytes && has_one_word_a_bank(request)) return {1, 1};
        const BankSchedule schedule = schedule_banks(request);
        return {schedule.wavefronts, schedule.ideal};
    }
    const int addresses = constant_addresses(request);
    if (space == Space::constant) {
        return {addresses, 1};
    }
    return {global_sectors(request), (addresses * request.width + sector_bytes - 1) / sector_bytes};
}

Traffic& traffic_of(Counts& counts, Space space, Operation operation) {
    const bool shared = space == Space::shared;
    if (space == Space::constant) {
        return counts.constant_load;
    }
    if (operation == Operation::atomic) {
        return shared ? counts.shared_atomic : counts.global_atomic;
    }
    if (operation == Operation::store) {
        return shared ? counts.shared_store : counts.global_store;
    }
    return shared ? counts.shared_load : counts.global_load;
}

}  // namespace

void Counter::begin_block(const engine::Block& block) {
    Pass::begin_block(block);
    blocks_counted += setting_.sample.has(block.index) ? 1 : 0;
    block_requests_.resize(std::max(block_requests_.size(), block.seat + 1));
    block_requests_[block.seat] = 0;
}

void Counter::add_request(Counts& counts, const engine::Event& event) {
    ++counts.requests;
    counts.active_lanes += std::popcount(event.lanes);
    tally.busiest_block_requests =
        std::max(tally.busiest_block_requests, ++block_requests_[event.warp.block->seat]);
}

// The checker has seen the rest, but only here does a race or the optimiser show its effect.
void Counter::misuse(const engine::Access& access, engine::Misuse misuse, const Region* region,
                     bool ends_launch) {
    if ((ends_launch || !after_checker_) && setting_.findings != nullptr)
        setting_.findings->misuse({access, static_cast<int>(lowest_lane(access.lanes))}, misuse,
                                  region);
}

void Counter::use_absent_lane(const Place& place) {
    if (setting_.findings != nullptr) setting_.findings->absent_lane(place);
}

void Counter::fetch_texture(const engine::Event& event) {
    if (!setting_.sample.has(event.warp.block->index)) return;
    Counts& counts = lines[event.frame.line_of(event.step)].counts;
    add_request(counts, event);
    ++counts.texture_requests;
    counts.texture_fetches += std::popcount(event.lanes);
}

void Counter::request(const engine::Access& access, Region& first_region) {
    if (first_region.is_surface || !setting_.sample.has(access.warp.block->index)) return;
    if (const auto& planned = access.pointer().requests;
        planned && access.operation != Operation::atomic) {
        for (const ir::Piece piece : *planned) count(access, first_region, piece);
        return;
    }
    const int width = 1 << std::countr_zero(access.alignment() | access.bytes);
    for (size_t done = 0; done < access.bytes; done += width)
        count(access, first_region, {static_cast<int>(done), width});
}

void Counter::count(const engine::Access& access, const Region& region, ir::Piece piece) {
    const Space space = region.space();
    const Operation operation = access.operation;
    WarpRequest request{
        .active = access.lanes, .width = piece.bytes, .store = operation != Operation::load};
    for (int lane = 0; lane < warp_lanes; ++lane)
        request.address[lane] = access.addresses[lane] + piece.offset;
    LineReport& line = lines[access.frame.line_of(access.step)];
    add_request(line.counts, access);
    const Price price = price_of(request, space, operation);
    Traffic& traffic = traffic_of(line.counts, space, operation);
    ++traffic.requests;
    traffic.cost += price.cost;
    traffic.ideal += price.ideal;
    if (operation == Operation::atomic) {
        line.counts.atomic_collisions +=
            std::popcount(request.active) - constant_addresses(request);
    }
    if (!report::is_worse(price.cost, price.ideal, line.worst)) {
        return;
    }
    // Lanes may be in several arrays. The region is the lowest, so no offset is negative.
    const Address start = region.start / sector_bytes * sector_bytes;
    line.worst = {space,
                  operation,
                  request.width,
                  request.active,
                  {},
                  region.name,
                  engine::coordinates(access.warp.block->index, grid_),
                  access.warp.index,
                  price.cost,
                  price.ideal};
    for (int lane = 0; lane < warp_lanes; ++lane) {
        line.worst.offsets[lane] = request.has(lane) ? request.address[lane] - start : 0;
    }
}

}  // namespace warpsim::trace
