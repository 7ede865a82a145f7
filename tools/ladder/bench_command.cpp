#include <fmt/core.h>

#include <algorithm>
#include <cstdio>

#include "common/base/error.hpp"
#include "common/base/system.hpp"
#include "common/base/text.hpp"
#include "tools/ladder/bench_case.hpp"
#include "tools/ladder/commands.hpp"
#include "tools/ladder/recording.hpp"
#include "tools/shared/bench_report.hpp"

namespace warpbook {
namespace {

// A case or a study.
struct Task {
    std::string name;
    std::optional<Case> ladder = {};
    std::optional<Study> study = {};
};

// Adds those that are not there yet.
void add(std::vector<Task>& tasks, const std::vector<Case>& cases) {
    for (const Case& bench : cases) {
        if (!contains(mapped(tasks, &Task::name), bench.name)) tasks.push_back({bench.name, bench});
    }
}

void add(std::vector<Task>& tasks, const std::vector<Study>& studies) {
    for (const Study& study : studies) {
        tasks.insert(study.first ? tasks.begin() : tasks.end(), {study.name, {}, study});
    }
}

// What `./course bench` records.
std::vector<Task> recorded_tasks(const Chapter& chapter, std::uint64_t seed) {
    std::vector<Task> tasks;
    for (const Problem& problem : chapter.problems) {
        if (problem.cases && problem.recorded) add(tasks, problem.cases(seed));
    }
    for (const Problem& problem : chapter.problems) {
        if (problem.studies) add(tasks, problem.studies(seed));
    }
    const auto grows = [](const Problem& problem) { return !problem.growing.empty(); };
    if (std::ranges::any_of(chapter.problems, grows)) add(tasks, {growth_study(chapter, seed)});
    const auto is_swept = [](const Problem& problem) { return problem.any_input != nullptr; };
    if (std::ranges::any_of(chapter.problems, is_swept)) add(tasks, {sweep_study(chapter, seed)});
    return tasks;
}

// What the options ask for by name, or as the problem's standard. Empty if they describe an input.
std::vector<Task> named_tasks(const Invocation& call) {
    const Request& request = call.request;
    const Problem& problem = call.problem();
    if (request.size || problem.given_about(About::input, request) != nullptr ||
        problem.given_about(About::file, request) != nullptr) {
        if (request.bench_case.empty()) return {};
        throw InputError("--case names an input, so no other option may describe one");
    }
    std::vector<Task> tasks;
    const bool by_name = request.all || !request.bench_case.empty();
    if (by_name) {
        tasks = recorded_tasks(call.chapter, request.seed);
    }
    if (problem.cases) {
        add(tasks, problem.cases(request.seed));
    } else if (problem.studies && !by_name) {
        add(tasks, problem.studies(request.seed));
    }
    if (!call.chapter.also_timed.empty() && call.problem_name.empty() && request.variant.empty()) {
        add(tasks, call.problem(call.chapter.also_timed).cases(request.seed));
    }
    const std::vector<std::string> chosen =
        choose_names(mapped(tasks, &Task::name), request.bench_case, "case");
    std::erase_if(tasks, [&](const Task& task) { return !contains(chosen, task.name); });
    return tasks;
}

std::vector<Case> own_cases(const Invocation& call) {
    if (call.problem().own_cases) return call.problem().own_cases(call.request);
    return {{call.chapter.name,
             [&call](int /*divisor*/) { return call.problem().trial(call.request); }}};
}

void show_recorded(const Invocation& call, const std::vector<std::string>& names) {
    const Results recording = read_recording();
    show_recording(only_these(recording, names), call.request.json);
    for (const std::string& name : names) {
        if (!holds(recording, name)) {
            fmt::print("\n{} is not in the recording.\n", name);
        }
    }
    fmt::print("\n--check verifies the rungs here, and --bench --size WxH also times them.\n");
}

// The results are those of this task alone.
Results perform(const Task& task, const Invocation& call) {
    const Request& request = call.request;
    Results part;
    if (task.ladder) {
        part.cases = {bench_case(*task.ladder, request.variant, request.quick)};
        part.cases[0].chapter = call.chapter.name;
    }
    if (task.study) {
        part.tables = task.study->measure(request.quick);
        for (RecordedTable& table : part.tables) {
            table.chapter = call.chapter.name;
        }
    }
    return part;
}

class BenchRun {
public:
    explicit BenchRun(const Invocation& call) : call_(call), request_(call.request) {}

    // The file is written after every task, so that a run that is cut short leaves what it had.
    void run(const Task& task, bool last) {
        const double start = wall_seconds();
        const Results part = perform(task, call_);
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
        if (!request_.json.empty()) {
            write_results(results_, request_.json);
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
        } else if (request_.quick) {
            fmt::print("On the simulator a quick run verifies, and times nothing.\n");
        } else {
            fmt::print(
                "These are the simulator's times on this CPU. They say nothing about a GPU: "
                "--bench alone shows those.\n");
        }
    }

    const Invocation& call_;
    const Request& request_;
    Results results_;
};

}  // namespace

void list_cases(const Invocation& call) {
    for (const Task& task : named_tasks(call)) {
        fmt::print("{}\n", task.name);
    }
}

bool bench_rungs(const Invocation& call) {
    const Request& request = call.request;
    std::vector<Task> tasks = named_tasks(call);
    if (!tasks.empty() && request.prefers_recording()) {
        show_recorded(call, mapped(tasks, &Task::name));
        return true;
    }
    if (tasks.empty() && request.quick) {
        throw InputError("--quick shrinks the standard cases, so no option may describe an input");
    }
    // The standard cases fill a large card, and would keep a CPU busy for hours.
    const bool asked_for =
        request.quick || request.all || !request.bench_case.empty() || !call.problem().cases;
    if (tasks.empty() || (on_simulator && !asked_for)) {
        tasks.clear();
        add(tasks, own_cases(call));
    }
    const bool has_study =
        std::ranges::any_of(tasks, [](const Task& task) { return !task.ladder; });
    if (has_study && !(request.variant + request.output).empty()) {
        throw InputError(
            "--variant and --output are for ladders, and this run has a table of another kind; "
            "--json saves both");
    }
    BenchRun run(call);
    for (const Task& task : tasks) {
        run.run(task, &task == &tasks.back());
    }
    if (!request.output.empty()) {
        write_bench_csv(run.cases(), describe_backend(), request.output);
    }
    return std::ranges::none_of(run.cases(),
                                [](const CaseResult& result) { return result.any_wrong(); });
}

}  // namespace warpbook
