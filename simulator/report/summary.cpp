#include "summary.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "sums.hpp"

namespace warpsim::report {
namespace {

void add(LaunchReport& sum, const LaunchReport& more) {
    sum.grid = sum.grid == more.grid ? sum.grid : Extent{};
    sum.block = sum.block == more.block ? sum.block : Extent{};
    sum.dynamic_shared_bytes = std::max(sum.dynamic_shared_bytes, more.dynamic_shared_bytes);
    add_launches(sum, more);
    add_counts(sum.totals, more.totals);
    for (const LineReport& line : more.lines) {
        add_line(sum.lines, line);
    }
}

}  // namespace

std::string name_of(Space space) {
    return space == Space::shared ? "shared" : space == Space::global ? "global" : "constant";
}

std::string name_of(Operation operation) {
    return operation == Operation::load    ? "load"
           : operation == Operation::store ? "store"
                                           : "atomic";
}

WarpRequest as_warp_request(const WorstRequest& worst) {
    return {.address = worst.offsets,
            .active = worst.active,
            .width = worst.width,
            .store = worst.operation == Operation::store};
}

std::vector<LaunchReport> sum_by_kernel(const std::vector<LaunchReport>& launches) {
    std::vector<LaunchReport> kernels;
    std::map<std::string, std::size_t> index_of;
    for (const LaunchReport& launch : launches) {
        const auto [entry, is_new] = index_of.try_emplace(launch.kernel, kernels.size());
        if (is_new) {
            kernels.push_back(launch);
        } else {
            add(kernels[entry->second], launch);
        }
    }
    return kernels;
}

std::uint64_t total_cost(const Counts& counts) {
    std::uint64_t sum = counts.texture_requests;
    for (const TrafficKind& kind : traffic_kinds) {
        sum += (counts.*kind.member).cost;
    }
    return sum;
}

std::uint64_t excess(const Counts& counts) {
    std::uint64_t sum = 0;
    for (const TrafficKind& kind : traffic_kinds) {
        const Traffic& traffic = counts.*kind.member;
        sum += traffic.cost - std::min(traffic.cost, traffic.ideal);
    }
    return sum;
}

std::uint64_t active_percent(const Counts& counts) {
    return counts.requests == 0 ? 100 : counts.active_lanes * 100 / (counts.requests * warp_lanes);
}

std::vector<const LineReport*> costliest_first(const LaunchReport& launch) {
    std::vector<const LineReport*> lines;
    lines.reserve(launch.lines.size());
    for (const LineReport& line : launch.lines) {
        lines.push_back(&line);
    }
    std::ranges::sort(lines, [](const LineReport* a, const LineReport* b) {
        return std::tuple(excess(b->counts), total_cost(b->counts), a) <
               std::tuple(excess(a->counts), total_cost(a->counts), b);
    });
    return lines;
}

}  // namespace warpsim::report
