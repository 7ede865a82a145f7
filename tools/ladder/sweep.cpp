#include <fmt/core.h>

#include "common/cuda/memory.hpp"
#include "tools/ladder/bench_case.hpp"
#include "tools/ladder/chapter_options.hpp"
#include "tools/shared/targets.hpp"

namespace warpbook {
namespace {

// A sweep times thousands of runs, so each rung gets less time than it does in a case.
constexpr double budget_ms = 3;

std::string command_line_of(const Chapter& chapter, const Problem& problem, const Typed& input) {
    const std::string chooser = AnyOption{chapter.chooser, "", nullptr}.name();
    std::string line = chapter.problems.size() > 1 ? chooser + " " + problem.name : "";
    for (const auto& [option, value] : input) {
        line += fmt::format("{}{} {}", line.empty() ? "" : " ", option, value);
    }
    return line;
}

// Verifies and times every rung that takes the input, but for any that gives another answer.
std::vector<Cell> sweep_row(const std::string& label, const Problem& problem,
                            const Request& request) {
    const GuardedAllocations guards;
    const std::unique_ptr<Trial> trial = problem.trial(request);
    const std::vector<Entry> entries = trial->entries();
    CaseResult ladder{.name = label, .default_name = usable_entry(entries, "").name};
    for (const Entry& entry : entries) {
        if (entry.kind != Kind::rung || !entry.refusal.empty() || entry.verify) continue;
        require_right(*trial, entry);
        const double ms = on_simulator ? 0 : time_on_device(entry.prepare(), budget_ms).median_ms;
        ladder.rows.push_back({entry.name, entry.kind, true, ms});
    }
    if (on_simulator) return {label, ladder.default_name, {}, {}, {}};
    const ResultRow& usual = *ladder.default_rung();
    const ResultRow& fastest = *ladder.fastest_rung();
    return {label, usual.variant, fastest.variant, usual.median_ms,
            100 * (usual.median_ms / fastest.median_ms - 1)};
}

}  // namespace

Study sweep_study(const Chapter& chapter, std::uint64_t seed) {
    const std::string name = chapter.name + sweep_suffix;
    const auto measure = [&chapter, name, seed](bool quick) -> std::vector<RecordedTable> {
        RecordedTable table{name,
                            fmt::format("The default rung on inputs drawn with the seed {}", seed),
                            {"input", "default rung", "fastest rung", "ms", "% slower"}};
        table.scaled = quick ? "one small input a problem: a quick run" : "";
        Dice dice(seed, quick);
        for (const Problem& problem : chapter.problems) {
            for (int i = 0; problem.any_input && i < (quick ? 1 : 12); ++i) {
                const Typed input = problem.any_input(dice);
                Request request;
                request.seed = seed;
                fill_in(request, problem, input);
                table.rows.push_back(
                    sweep_row(command_line_of(chapter, problem, input), problem, request));
            }
        }
        return {table};
    };
    return {name, measure};
}

}  // namespace warpbook
