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

Finding finding_of(const Json& entry, const std::string& kind, const std::string& fix) {
    const int line = entry["line"].integer(0, INT_MAX);
    return {kind, line == 0 ? kind : fmt::format("{}:{}: {}", entry["file"].text(), line, kind),
            entry["message"].text(), fix, line};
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
        trace.totals[name] = trace.busiest_launch[name] = 0;
    }
    trace.busiest_launch["threads"] = 0;
    for (const Json& launch : report["launches"].items()) {
        if (trace.first_kernel.empty()) trace.first_kernel = launch["kernel"].text();
        add_counts(trace.totals, launch);
        if (launch["requests"].number() > trace.busiest_launch["requests"]) {
            trace.busiest_launch.clear();
            add_counts(trace.busiest_launch, launch);
            double& threads = trace.busiest_launch["threads"] = 1;
            for (const Json& side : launch["block"].items()) threads *= side.number();
        }
        for (const Json& line : launch["lines"].items()) {
            add_counts(trace.lines[line["line"].integer(0, INT_MAX)], line);
        }
    }
    for (const Json& finding : report["findings"].items()) {
        trace.findings.push_back(
            finding_of(finding, finding["kind"].text(), finding["fix"].text()));
        if (trace.findings.back().kind == "failed-call") {
            trace.failed_calls.push_back(trace.findings.back());
        }
    }
    // A skipped barrier is the cause of the races that are met before it.
    const auto barrier = std::ranges::find(trace.findings, "divergent-barrier", &Finding::kind);
    if (barrier != trace.findings.end()) std::rotate(trace.findings.begin(), barrier, barrier + 1);
    for (const Json& note : report["notes"].items()) {
        if (note["message"].text().find(" failed with ") != std::string::npos) {
            trace.failed_calls.push_back(finding_of(note, "failed-call", ""));
        }
    }
    return trace;
}

}  // namespace warpbook::exercise
