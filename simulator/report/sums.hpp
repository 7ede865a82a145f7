#pragma once

// Adding up, for the tracer as it counts and for the reports as they sum a kernel's launches.

#include <algorithm>
#include <cmath>
#include <tuple>

#include "summary.hpp"

namespace warpsim::report {

// `scale` is above 1 for the counts of a sample.
inline void add_counts(Counts& sum, const Counts& part, double scale = 1) {
    const auto scaled = [&](std::uint64_t count) { return std::llround(count * scale); };
    for (const TrafficKind& kind : traffic_kinds) {
        for (const auto field : {&Traffic::requests, &Traffic::cost, &Traffic::ideal}) {
            sum.*kind.member.*field += scaled(part.*kind.member.*field);
        }
    }
    for (const auto field : {&Counts::atomic_collisions, &Counts::texture_requests,
                             &Counts::texture_fetches, &Counts::requests, &Counts::active_lanes}) {
        sum.*field += scaled(part.*field);
    }
}

inline bool is_worse(int cost, int ideal, const WorstRequest& worst) {
    return worst.active == 0 || cost - ideal > worst.cost - worst.ideal;
}

// Keeps the lines in order.
inline void add_line(std::vector<LineReport>& lines, const LineReport& line, double scale = 1) {
    const auto comes_before = [](const LineReport& a, const LineReport& b) {
        return std::tie(a.file, a.line) < std::tie(b.file, b.line);
    };
    auto place = std::lower_bound(lines.begin(), lines.end(), line, comes_before);
    if (place == lines.end() || comes_before(line, *place)) {
        place = lines.insert(place, {line.file, line.line, {}, {}});
    }
    add_counts(place->counts, line.counts, scale);
    if (is_worse(line.worst.cost, line.worst.ideal, place->worst)) {
        place->worst = line.worst;
    }
}

// How many launches and blocks there were, how they ended, and their tally; not their counts.
inline void add_launches(LaunchReport& sum, const LaunchReport& more) {
    sum.launches += more.launches;
    sum.blocks += more.blocks;
    sum.blocks_traced += more.blocks_traced;
    sum.estimated |= more.estimated;
    sum.stopped |= more.stopped;
    for (const auto field :
         {&Tally::barriers, &Tally::busiest_block_requests, &Tally::shared_data_bytes,
          &Tally::constant_data_bytes, &Tally::texture_data_bytes}) {
        sum.tally.*field += more.tally.*field;
    }
}

}  // namespace warpsim::report
