// The words of summary.hpp.

#include <cstdio>

#include "summary.hpp"
#include "text.hpp"

namespace warpsim::report {
namespace {

double ratio_of(const Traffic& traffic) {
    return static_cast<double>(traffic.cost) /
           static_cast<double>(traffic.ideal > 0 ? traffic.ideal : 1);
}

Grade grade_of(const Traffic& traffic) {
    if (traffic.cost <= traffic.ideal) {
        return Grade::ideal;
    }
    const double ratio = ratio_of(traffic);
    return ratio < 2 ? Grade::fair : ratio < 8 ? Grade::poor : Grade::bad;
}

std::string times(double ratio) {
    if (ratio < 1.01) {
        return "<1.01x";
    }
    char text[32];
    std::snprintf(text, sizeof text, "%.3gx", ratio);
    return text;
}

bool is_of(const WorstRequest& worst, const TrafficKind& kind) {
    return worst.active != 0 && worst.space == kind.space && worst.operation == kind.operation;
}

// `worst` lends its figure only if it is of this kind.
std::string verdict_on(const TrafficKind& kind, const Traffic& traffic, const WorstRequest& worst) {
    const Grade grade = grade_of(traffic);
    const bool ideal = grade == Grade::ideal;
    const bool known = is_of(worst, kind);
    const std::string bound = traffic.cost == traffic.requests * worst.cost ? "" : "up to ";
    const std::string most = bound + std::to_string(worst.cost);
    if (kind.operation == Operation::atomic) {
        return ideal ? "no collisions" : known ? most + " lanes on one address" : "collisions";
    }
    if (kind.space == Space::global) {
        return ideal ? "coalesced" : grade == Grade::fair ? "partly used sectors" : "uncoalesced";
    }
    if (kind.space == Space::constant) {
        return ideal ? "broadcast" : known ? most + "-way serialized" : "serialized";
    }
    if (ideal || !known) {
        return ideal ? "no bank conflicts" : "bank conflicts";
    }
    const int degree = schedule_banks(as_warp_request(worst)).degree;
    return bound + std::to_string(degree) + "-way bank conflict";
}

Remark remark_on(const TrafficKind& kind, const Traffic& traffic, const WorstRequest& worst) {
    Remark remark = {.subject = name_of(kind.space) + " " + name_of(kind.operation),
                     .verdict = verdict_on(kind, traffic, worst),
                     .figures = counted(traffic.cost, kind.unit),
                     .requests = traffic.requests,
                     .grade = grade_of(traffic),
                     .ratio = ""};
    if (remark.grade != Grade::ideal) {
        remark.figures += ", ideal " + number(traffic.ideal);
        remark.ratio = times(ratio_of(traffic));
    }
    return remark;
}

std::vector<Remark> remarks_on_counts(const Counts& counts, const WorstRequest& worst,
                                      bool estimated) {
    std::vector<Remark> remarks;
    for (const TrafficKind& kind : traffic_kinds) {
        if ((counts.*kind.member).requests > 0) {
            remarks.insert(is_of(worst, kind) ? remarks.begin() : remarks.end(),
                           remark_on(kind, counts.*kind.member, worst));
        }
    }
    if (counts.texture_requests > 0) {
        Remark& remark = remarks.emplace_back();
        remark.subject = "texture";
        remark.figures = counted(counts.texture_fetches, "fetch");
        remark.requests = counts.texture_requests;
    }
    for (Remark& remark : remarks) {
        remark.figures.insert(0, estimated ? "about " : "");
    }
    return remarks;
}

}  // namespace

std::vector<Remark> remarks_on(const LaunchReport& launch) {
    return remarks_on_counts(launch.totals, {}, launch.estimated);
}

std::vector<Remark> remarks_on(const LineReport& line, bool estimated) {
    return remarks_on_counts(line.counts, line.worst, estimated);
}

Remark remark_on(const WorstRequest& worst) {
    const Traffic traffic = {1, static_cast<std::uint64_t>(worst.cost),
                             static_cast<std::uint64_t>(worst.ideal)};
    for (const TrafficKind& kind : traffic_kinds) {
        if (is_of(worst, kind)) {
            return remark_on(kind, traffic, worst);
        }
    }
    return {};
}

std::string describe(const LaunchReport& launch) {
    std::string text = counted(launch.launches, "launch");
    text += launch.grid[0] > 0 ? ", grid " + shape(launch.grid) : ", various grids";
    text += launch.block[0] > 0 ? ", block " + shape(launch.block) : ", various blocks";
    if (launch.totals.requests > 0) {
        text += ", " + number(active_percent(launch.totals)) + "% of lanes active";
    }
    return text;
}

std::vector<std::string> caveats(const LaunchReport& launch) {
    std::vector<std::string> sentences;
    if (launch.estimated) {
        sentences.push_back("Estimated: the counts are scaled up from " +
                            number(launch.blocks_traced) + " of " +
                            counted(launch.blocks, "block") + ". The rest were not checked.");
    }
    if (launch.stopped) {
        sentences.emplace_back("Stopped early: the counts are of what ran.");
    }
    return sentences;
}

std::string headline(const Report& report, const std::vector<LaunchReport>& kernels) {
    if (kernels.empty() && report.findings.empty()) {
        return "No kernel ran, so only the host's code was checked.";
    }
    std::uint64_t launches = 0;
    bool partial = false;
    for (const LaunchReport& kernel : kernels) {
        launches += kernel.launches;
        partial = partial || kernel.estimated;
    }
    return (report.findings.empty() ? "No findings" : counted(report.findings.size(), "finding")) +
           " in " + (partial ? "a sample of the blocks of " : "") + counted(launches, "launch") +
           (launches > 1 ? " of " + counted(kernels.size(), "kernel") : "") + ".";
}

std::string title_of(const Finding& finding) {
    return finding.kind + (finding.kernel.empty() ? "" : " in " + finding.kernel) +
           (finding.count > 1 ? ", " + counted(finding.count, "time") : "");
}

}  // namespace warpsim::report
