#include "common/program/commands.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <utility>

#include "common/cuda/check.hpp"
#include "common/display/window.hpp"
#include "common/io/output_file.hpp"
#include "common/io/progress.hpp"
#include "common/ladder/checker.hpp"

namespace warpbook {
namespace {

std::size_t longest_name(const std::vector<Entry>& entries) {
    std::size_t longest = 0;
    for (const Entry& entry : entries) {
        longest = std::max(longest, entry.name.size());
    }
    return longest;
}

}  // namespace

void list_rungs(const Chapter& chapter) {
    const std::vector<Entry> entries = chapter.rungs();
    for (const Entry& entry : entries) {
        if (entry.kind == Kind::rung) {
            fmt::print("{:{}}  {}\n", entry.name, longest_name(entries), entry.idea);
        }
    }
}

bool check_rungs(const Chapter& chapter) {
    using enum Verdict::Status;
    const std::size_t width = longest_name(chapter.rungs());
    bool first = true;
    const auto report = [&](const Trial& trial, const Verdict& verdict) {
        if (std::exchange(first, false)) {
            fmt::print("{}: {}, on the {}\n", chapter.name(), trial.description(),
                       describe_backend());
        }
        const Verdict::Status status = verdict.status;
        fmt::print("  {:{}}  {}{}\n", verdict.name, width,
                   status == passed ? "ok" : (status == failed ? "WRONG: " : "skipped: "),
                   verdict.reason);
        std::fflush(stdout);
    };
    const std::vector<Verdict> verdicts =
        check_ladder([&] { return chapter.trial(); }, chapter.options.variant, report);
    return std::none_of(verdicts.begin(), verdicts.end(),
                        [](const Verdict& verdict) { return verdict.status == failed; });
}

void show_demo(const Chapter& chapter) {
    const Options& options = chapter.options;
    WindowOptions window{chapter.name(), options.frames.value_or(0), options.paused};
    if (const std::string why = why_no_window(); !why.empty()) {
        window.frames = options.frames.value_or(chapter.frames_for_a_still());
        save_a_still(*chapter.demo(false), window, why);
    } else {
        show_in_window(*chapter.demo(true), window);
    }
}

}  // namespace warpbook
