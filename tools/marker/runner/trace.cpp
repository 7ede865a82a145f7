#include "tools/marker/runner/trace.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <climits>

#include "tools/shared/json.hpp"

namespace warpbook::exercise {
namespace {

constexpr const char* costs[] = {"shared_load_wavefronts",  "shared_store_wavefronts",
                                 "global_load_sectors",     "global_store_sectors",
                                 "constant_load_addresses", "shared_atomic_turns",
                                 "global_atomic_turns"};

std::string sibling(const std::string& cost, const char* ending) {
    return cost.substr(0, cost.rfind('_') + 1) + ending;
}

void add_counts(Counts& sums, const Json& counts) {
    for (const std::string& name : count_names()) {
        if (counts.has(name)) {  // some are not a line's, and some need Trial::follow
            sums[name] += counts[name].number();
        }
    }
}

}  // namespace

const std::vector<std::string>& count_names() {
    static const std::vector<std::string> names = [] {
        std::vector<std::string> all = {"launches",           "blocks",
                                        "barriers",           "busiest_block_requests",
                                        "shared_data_bytes",  "constant_data_bytes",
                                        "texture_data_bytes", "atomic_collisions",
                                        "texture_requests",   "texture_fetches",
                                        "requests",           "active_lanes"};
        for (const std::string cost : costs) {
            all.insert(all.end(), {cost, sibling(cost, "requests"), sibling(cost, "ideal")});
        }
        return all;
    }();
    return names;
}

std::string ideal_of(const std::string& count) {
    return std::ranges::count(costs, count) > 0 ? sibling(count, "ideal") : "";
}

Trace read_trace(const std::string& json) {
    const Json report = Json::parse(json, "the trace");
    Trace trace;
    for (const std::string& name : count_names()) {
        trace.totals[name] = 0;
    }
    for (const Json& launch : report["launches"].items()) {
        add_counts(trace.totals, launch);
        for (const Json& line : launch["lines"].items()) {
            add_counts(trace.lines[line["line"].integer(0, INT_MAX)], line);
        }
    }
    for (const Json& finding : report["findings"].items()) {
        const int line = finding["line"].integer(0, INT_MAX);
        const std::string kind = finding["kind"].text();
        trace.findings.push_back(
            {kind, line == 0 ? kind : fmt::format("{}:{}: {}", finding["file"].text(), line, kind),
             finding["message"].text(), finding["fix"].text()});
    }
    return trace;
}

}  // namespace warpbook::exercise
