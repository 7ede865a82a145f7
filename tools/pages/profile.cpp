// Nsight Compute's counters as a table: a row a metric, and a column a kernel.

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>

#include "tools/pages/kinds.hpp"

namespace warpbook::pages {
namespace {

struct Label {
    std::string_view metric;  // without what follows its first dot
    const char* words;
};

constexpr Label labels[] = {
    {"gpu__time_duration", "time"},
    {"sm__cycles_elapsed", "cycles"},
    {"smsp__inst_executed", "warp instructions"},
    {"sm__inst_executed", "warp instructions"},
    {"smsp__issue_active", "issue slots used"},
    {"sm__inst_issued", "issue slots used"},
    {"sm__issue_active", "issue slots used"},
    {"sm__warps_active", "occupancy"},
    {"smsp__thread_inst_executed_per_inst_executed", "active lanes an instruction"},
    {"launch__registers_per_thread", "registers a thread"},
    {"sm__throughput", "busiest unit of the SM"},
    {"sm__pipe_fma_cycles_active", "multiply-add pipe busy"},
    {"dram__throughput", "device memory busy"},
    {"dram__bytes_read", "read from device memory"},
    {"dram__bytes_write", "written to device memory"},
    {"lts__throughput", "L2 busy"},
    {"lts__t_sector_hit_rate", "L2 hits"},
    {"l1tex__throughput", "L1 and texture unit busy"},
    {"l1tex__t_sector_hit_rate", "L1 hits"},
    {"l1tex__t_sectors_pipe_lsu_mem_global_op_ld", "global load sectors"},
    {"l1tex__t_sectors_pipe_lsu_mem_global_op_st", "global store sectors"},
    {"l1tex__data_pipe_lsu_wavefronts", "load and store wavefronts"},
    {"l1tex__data_pipe_tex_wavefronts", "texture wavefronts"},
    {"l1tex__data_pipe_lsu_wavefronts_mem_shared_op_ld", "shared load wavefronts"},
    {"l1tex__data_pipe_lsu_wavefronts_mem_shared_op_st", "shared store wavefronts"},
    {"l1tex__data_bank_conflicts_pipe_lsu_mem_shared", "shared bank conflicts"},
    {"l1tex__f_wavefronts", "texture filter wavefronts"},
    {"l1tex__texin_sm2tex_req_cycles_active", "texture unit's input busy"},
    {"sm__inst_executed_pipe_adu", "address divergence unit busy"},
    {"idc__request_cycles_active", "indexed constant cache busy"},
    {"idc__requests", "indexed constant reads"},
    {"idc__requests_lookup_miss", "indexed constant misses"},
};

// The label of a metric, or failing that its own name.
std::string label_of(const std::string& metric) {
    const std::size_t slash = metric.find('/');
    if (slash != std::string::npos) {
        return label_of(metric.substr(0, slash)) + " / " + label_of(metric.substr(slash + 1));
    }
    const std::string stem = metric.substr(0, metric.find('.'));
    for (const Label& label : labels) {
        if (label.metric != stem) continue;
        // A count may also be asked for as a share of the most that the unit can do.
        const std::string words = label.words;
        const bool is_count = words.ends_with("wavefronts") || words.ends_with("instructions");
        return is_count && metric.find("pct_of_peak") != std::string::npos ? words + ", of peak"
                                                                           : words;
    }
    // Two families have a metric for each reason to wait, and for each pipe.
    for (const Label& family : {Label{"_stalled_", "warps waiting: {}"},
                                Label{"inst_executed_pipe_", "{} pipe instructions"}}) {
        const std::size_t at = stem.find(family.metric);
        if (at == std::string::npos) continue;
        std::string member = stem.substr(at + family.metric.size());
        member = member.substr(0, member.find("_per_"));
        std::ranges::replace(member, '_', ' ');
        return fmt::format(fmt::runtime(family.words), member);
    }
    return metric;
}

const Counter* find_counter(const Recording& recording, const std::string& profile,
                            const std::string& kernel, const std::string& metric) {
    for (const Counter& counter : recording.counters()) {
        if (counter.profile == profile && counter.kernel == kernel && counter.metric == metric) {
            return counter.launches > 0 ? &counter : nullptr;
        }
    }
    return nullptr;
}

std::string with_unit(double value, const std::string& unit) {
    if (unit == "%") return format_figure(value) + '%';
    if (unit == "ns" || unit == "nsecond") return format_figure(value / 1e6) + " ms";
    const bool bytes = unit == "byte";
    if (value >= 1e9) return format_figure(value / 1e9) + (bytes ? " GB" : " billion");
    if (value >= 1e6) return format_figure(value / 1e6) + (bytes ? " MB" : " million");
    return Cell(value).shown() + (bytes ? " bytes" : "");
}

template <class Item>
void add_once(std::vector<Item>& items, const Item& item) {
    if (std::ranges::find(items, item) == items.end()) items.push_back(item);
}

}  // namespace

std::optional<std::string> shown_counter(const Recording& recording, const std::string& profile,
                                         const std::string& kernel, const std::string& metric) {
    const std::size_t slash = metric.find('/');
    const Counter* counter = find_counter(recording, profile, kernel, metric.substr(0, slash));
    if (counter == nullptr) return std::nullopt;
    if (slash == std::string::npos) return with_unit(counter->mean(), counter->unit);
    const Counter* whole = find_counter(recording, profile, kernel, metric.substr(slash + 1));
    if (whole == nullptr) return std::nullopt;
    return whole->sum == 0 ? "-" : with_unit(100 * counter->mean() / whole->mean(), "%");
}

std::string render_profile(const Region& region, Context& context) {
    region.expect(1, SIZE_MAX, {}, "profile NAME,... [METRIC...]");
    const std::vector<std::string> profiles = split_list(region.words[0]);
    std::vector<std::string> metrics(region.words.begin() + 1, region.words.end());
    std::vector<std::pair<std::string, std::string>> columns;
    for (const std::string& profile : profiles) {
        for (const Counter& counter : context.recording.counters()) {
            if (counter.profile != profile) continue;
            add_once(columns, {profile, counter.kernel});
            if (region.words.size() == 1 && counter.launches > 0) add_once(metrics, counter.metric);
        }
        if (columns.empty() || columns.back().first != profile) {
            throw NotRecorded("there is no profile " + profile);
        }
    }

    std::vector<TableRow> rows{{"a launch of"}};
    for (const auto& [profile, kernel] : columns) {
        rows[0].push_back(profiles.size() > 1 ? fmt::format("{}, {}", kernel, profile) : kernel);
    }
    std::string names;
    for (const std::string& metric : metrics) {
        TableRow& row = rows.emplace_back(1, label_of(metric));
        bool found = false;
        for (const auto& [profile, kernel] : columns) {
            const auto counter = shown_counter(context.recording, profile, kernel, metric);
            row.push_back(counter.value_or("-"));
            found = found || counter;
        }
        if (!found) context.recording.add_gap(region.words[0] + " has no " + metric);
        // Nobody can search for a name with backslashes in it, so a plain one is set as code.
        const bool plain = metric.find_first_of("`<\r\n") == std::string::npos;
        names += (names.empty() ? "" : ", ") + (plain ? '`' + metric + '`' : markdown_text(metric));
    }
    return fmt::format("{}\n<sub>Nsight Compute's names, row by row: {}.</sub>\n",
                       markdown_table(rows, 1), names);
}

}  // namespace warpbook::pages
