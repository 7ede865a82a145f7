#include "counter.hpp"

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

Price price_of(const WarpRequest& request, Space space, Operation operation) {
    if (operation == Operation::atomic) {
        return {most_lanes_on_one_address(request), 1};
    }
    if (space == Space::shared) {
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

void Counter::count(Instruction instruction, const WarpRequest& request, const Extent& block,
                    int warp) {
    LineReport& line = lines_[instruction.line];
    const int lanes = std::popcount(request.active);
    ++line.counts.requests;
    line.counts.active_lanes += lanes;
    if (instruction.is_texture) {
        ++line.counts.texture_requests;
        line.counts.texture_fetches += lanes;
        return;
    }
    const auto space = static_cast<Space>(instruction.space);
    const auto operation = static_cast<Operation>(instruction.operation);
    const Price price = price_of(request, space, operation);
    Traffic& traffic = traffic_of(line.counts, space, operation);
    ++traffic.requests;
    traffic.cost += price.cost;
    traffic.ideal += price.ideal;
    if (operation == Operation::atomic) {
        line.counts.atomic_collisions += lanes - constant_addresses(request);
    }
    if (!report::is_worse(price.cost, price.ideal, line.worst)) {
        return;
    }
    // Lanes may be in several arrays. The lowest one is named, so that no offset is negative.
    Address lowest = UINTPTR_MAX;
    for (int lane = 0; lane < warp_lanes; ++lane) {
        lowest = request.has(lane) ? std::min<Address>(lowest, request.address[lane]) : lowest;
    }
    const Region* region = memory_.find(lowest);
    const Address start =
        (region != nullptr ? region->start : lowest) / sector_bytes * sector_bytes;
    line.worst = {space,          operation, request.width,
                  request.active, {},        region != nullptr ? region->name() : "",
                  block,          warp,      price.cost,
                  price.ideal};
    for (int lane = 0; lane < warp_lanes; ++lane) {
        line.worst.offsets[lane] = request.has(lane) ? request.address[lane] - start : 0;
    }
}

void Counter::end_launch(LaunchReport launch, Report& report) {
    const double scale =
        launch.estimated ? static_cast<double>(launch.blocks) / launch.blocks_traced : 1;
    size_t index = report.launches.size();
    if (index >= most_listed_launches) {
        const std::string key =
            launch.kernel + ' ' + launch.file + ' ' + std::to_string(launch.line);
        index = merged_.try_emplace(key, index).first->second;
    }
    if (index == report.launches.size()) {
        report.launches.push_back(std::move(launch));
    } else {
        report::add_launches(report.launches[index], launch);
    }
    for (auto& [id, line] : lines_) {
        line.file = program_.line(id).file;
        line.line = program_.line(id).line;
        report::add_line(report.launches[index].lines, line, scale);
        report::add_counts(report.launches[index].totals, line.counts, scale);
    }
    lines_.clear();
}

}  // namespace warpsim::trace
