#include "common/program/bench_command.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>

#include "common/base/error.hpp"
#include "common/base/system.hpp"
#include "common/ladder/bench.hpp"
#include "common/program/recording.hpp"
#include "common/results/bench_report.hpp"

namespace warpbook {
namespace {

// A case or a study.
struct Task {
    std::string name;
    std::optional<Case> ladder = {};
    std::optional<Study> study = {};
};

std::vector<Task> tasks_of(const std::vector<Case>& cases, const std::vector<Study>& studies = {}) {
    std::vector<Task> tasks;
    tasks.reserve(cases.size() + studies.size());
    for (const Case& bench : cases) {
        tasks.push_back({bench.name, bench});
    }
    for (const Study& study : studies) {
        tasks.insert(study.first ? tasks.begin() : tasks.end(), {study.name, {}, study});
    }
    return tasks;
}

std::vector<std::string> names_of(const std::vector<Task>& tasks) {
    std::vector<std::string> names(tasks.size());
    std::transform(tasks.begin(), tasks.end(), names.begin(),
                   [](const Task& task) { return task.name; });
    return names;
}

// What the options ask for by name, or as the chapter's standard. Empty if they describe an input.
std::vector<Task> named_tasks(const Chapter& chapter) {
    const Options& options = chapter.options;
    std::vector<Task> tasks = tasks_of(chapter.standard_cases());
    std::string wanted = options.bench_case;
    if (wanted.empty() && !options.all) {
        wanted = chapter.standard_study();
        if (wanted.empty()) {
            return tasks;
        }
    } else if (!wanted.empty() && tasks.empty() && chapter.standard_study().empty()) {
        throw InputError("--case names an input, so no other option may describe one");
    }
    std::vector<Task> all = tasks_of(chapter.all_cases(), chapter.studies());
    for (const Task& task : tasks) {  // an option such as --op may offer more
        const std::vector<std::string> known = names_of(all);
        if (std::count(known.begin(), known.end(), task.name) == 0) {
            all.push_back(task);
        }
    }
    const std::vector<std::string> chosen = choose_names(names_of(all), wanted, "case");
    std::erase_if(all, [&](const Task& task) {
        return std::count(chosen.begin(), chosen.end(), task.name) == 0;
    });
    return all;
}

void show_recorded(const Chapter& chapter, const std::vector<std::string>& names) {
    const Results recording = read_recording();
    show_recording(only_these(recording, names), chapter.options.json);
    for (const std::string& name : names) {
        if (!holds(recording, name)) {
            fmt::print("\n{} is not in the recording.\n", name);
        }
    }
    fmt::print("\n--check verifies the rungs here, and --bench --size WxH also times them.\n");
}

// The results are those of this task alone.
Results perform(const Task& task, const Chapter& chapter) {
    const Options& options = chapter.options;
    Results part;
    if (task.ladder) {
        part.cases = {bench_case(*task.ladder, options.variant, options.quick)};
        part.cases[0].chapter = chapter.name();
    }
    if (task.study) {
        part.tables = task.study->measure(options.quick);
        for (RecordedTable& table : part.tables) {
            table.chapter = chapter.name();
        }
    }
    return part;
}

class BenchRun {
public:
    explicit BenchRun(const Chapter& chapter) : chapter_(chapter), options_(chapter.options) {}

    // The file is written after every task, so that a run that is cut short leaves what it had.
    void run(const Task& task, bool last) {
        const double start = wall_seconds();
        const Results part = perform(task, chapter_);
        if (results_.device.empty()) {  // not sooner: a study may need the device untouched
            results_ = start_results();
            print_label();
        }
        for (const CaseResult& result : part.cases) {
            results_.put(result);
            fmt::print("\n{}", bench_table(result));
        }
        for (const RecordedTable& table : part.tables) {
            results_.put(table);
            fmt::print("\n{}", bench_table(table));
        }
        std::fflush(stdout);
        fmt::print(stderr, "{} took {:.1f} s\n", task.name, wall_seconds() - start);
        results_.complete = last;
        if (!options_.json.empty()) {
            write_results(results_, options_.json);
        }
    }

    [[nodiscard]] const std::vector<CaseResult>& cases() const { return results_.cases; }

private:
    void print_label() const {
        if (!on_simulator) {
            fmt::print("{}; medians by device events, from a cold L2 cache.\n", describe_backend());
            if (has_watchdog()) {
                fmt::print(
                    "This card has a watchdog, so a slow rung works in parts, which adds to its "
                    "time.\n");
            }
        } else if (options_.quick) {
            fmt::print("On the simulator a quick run verifies, and times nothing.\n");
        } else {
            fmt::print(
                "These are the simulator's times on this CPU. They say nothing about a GPU: "
                "--bench alone shows those.\n");
        }
    }

    const Chapter& chapter_;
    const Options& options_;
    Results results_;
};

}  // namespace

bool prefers_recording(const Options& options) {
    const bool needs_a_run = options.quick || !options.variant.empty() || !options.output.empty() ||
                             options.seed != Options{}.seed;
    // With --all, asking for the card would do part of the work that a timeline is to show.
    return !needs_a_run && (on_simulator || (!options.all && !why_no_device().empty()));
}

void list_cases(const Chapter& chapter) {
    for (const Task& task : named_tasks(chapter)) {
        fmt::print("{}\n", task.name);
    }
}

bool bench_rungs(const Chapter& chapter) {
    const Options& options = chapter.options;
    std::vector<Task> tasks = named_tasks(chapter);
    if (!tasks.empty() && prefers_recording(options)) {
        show_recorded(chapter, names_of(tasks));
        return true;
    }
    if (tasks.empty() && options.quick) {
        throw InputError("--quick shrinks the standard cases, so no option may describe an input");
    }
    // The standard cases fill a large card, and would keep a CPU busy for hours.
    const bool asked_for = options.quick || options.all || !options.bench_case.empty() ||
                           !chapter.standard_study().empty();
    if (tasks.empty() || (on_simulator && !asked_for)) {
        tasks = tasks_of(chapter.own_cases());
    }
    const bool has_study =
        std::any_of(tasks.begin(), tasks.end(), [](const Task& task) { return !task.ladder; });
    if (has_study && !(options.variant + options.output).empty()) {
        throw InputError(
            "--variant and --output are for ladders, and this run has a table of another kind; "
            "--json saves both");
    }
    BenchRun run(chapter);
    for (const Task& task : tasks) {
        run.run(task, &task == &tasks.back());
    }
    if (!options.output.empty()) {
        write_bench_csv(run.cases(), describe_backend(), options.output);
    }
    return std::none_of(run.cases().begin(), run.cases().end(),
                        [](const CaseResult& result) { return result.any_wrong(); });
}

}  // namespace warpbook
