// Single figures within a sentence. None carries its unit: the sentence says it.

#include <algorithm>

#include "common/base/error.hpp"
#include "common/base/text.hpp"
#include "tools/pages/kinds.hpp"

namespace warpbook::pages {
namespace {

constexpr const char* figure_usage =
    "CASE VARIANT ms|ratio|throughput|ceiling|name, CASE VARIANT over VARIANT, table NAME ROW "
    "COLUMN, profile NAME KERNEL METRIC, range CHAPTER VARIANT,..., device, driver or toolkit";

std::string ladder_figure(const CaseResult& result, const std::string& variant,
                          const std::string& what) {
    const ResultRow& row = timed_row(result, variant);
    const auto time_of = [&](const ResultRow* other) {
        if (other == nullptr) throw NotRecorded(result.name + " has no " + what);
        return other->median_ms;
    };
    if (what == "name") return row.variant;
    if (what == "ms") return format_figure(row.median_ms);
    if (what == "ratio") return format_figure(time_of(result.baseline()) / row.median_ms);
    if (what == "ceiling") return format_figure(100 * time_of(result.ceiling()) / row.median_ms);
    if (what != "throughput") return "";
    if (result.work <= 0) throw NotRecorded(result.name + " has no throughput");
    return format_figure(result.throughput(row));
}

// "2.09 to 1340": the least and the most times faster that the default rung is than the baseline,
// over every case of the chapter whose baseline is one of `against`.
std::string range_figure(Recording& recording, const std::string& chapter,
                         const std::vector<std::string>& against) {
    std::vector<double> ratios;
    for (const CaseResult& result : recording.results().cases) {
        const ResultRow* baseline = result.baseline();
        if (result.chapter == chapter && baseline != nullptr &&
            contains(against, baseline->variant)) {
            const double ms = timed_row(recording.ladder(result.name), "best").median_ms;
            ratios.push_back(baseline->median_ms / ms);
        }
    }
    if (ratios.empty()) throw NotRecorded(chapter + " has no case against " + listed(against));
    const auto [least, most] = std::ranges::minmax(ratios);
    return format_figure(least) + " to " + format_figure(most);
}

// Empty if the words ask for nothing that is known.
std::string figure(const std::vector<std::string>& words, Recording& recording) {
    if (words.size() == 1) {
        const Results& results = recording.results();
        const std::string* fact = words[0] == "device"    ? &results.device
                                  : words[0] == "driver"  ? &results.driver
                                  : words[0] == "toolkit" ? &results.toolkit
                                                          : nullptr;
        if (fact != nullptr && fact->empty()) throw NotRecorded("there is no " + words[0]);
        return fact != nullptr ? *fact : "";
    }
    if (words.size() == 3 && words[0] == "range") {
        return range_figure(recording, words[1], split_list(words[2]));
    }
    if (words.size() == 3) return ladder_figure(recording.ladder(words[0]), words[1], words[2]);
    if (words.size() != 4) return "";
    if (words[0] == "table") {
        const RecordedTable& table = recording.table(words[1]);
        const std::string cell = find_row(table, words[2]).at(find_column(table, words[3])).shown();
        return cell.empty() ? "-" : cell;
    }
    if (words[0] == "profile") {
        const auto counter = shown_counter(recording, words[1], words[2], words[3]);
        if (!counter) throw NotRecorded(words[1] + " has no " + words[3] + " for " + words[2]);
        return *counter;
    }
    if (words[2] != "over") return "";
    const CaseResult& result = recording.ladder(words[0]);
    const double ms = timed_row(result, words[1]).median_ms;
    return format_figure(timed_row(result, words[3]).median_ms / ms);
}

}  // namespace

std::string render_figure(const Region& region, Context& context) {
    region.expect(1, 4, {}, figure_usage);
    const std::string text = figure(region.words, context.recording);
    if (text.empty()) throw InputError(std::string("write this region as: ") + figure_usage);
    return markdown_text(text);
}

}  // namespace warpbook::pages
