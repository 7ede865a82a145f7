#pragma once

#include <warpsim/memory_rules.hpp>

#include "chapters/04_banks/probe/job.hpp"
#include "common/draw/canvas.hpp"
#include "common/ladder/problem.hpp"

// A probe is a microbenchmark: a ladder whose rungs are timed at many settings, beside what the
// rule predicts. `stride` and `constant` are the two, and this folder holds what they share.

namespace banks::probe {

// A job, and the rungs tied to it.
struct Ladder {
    std::shared_ptr<ProbeJob> job;
    std::vector<Entry> entries;
};

template <class Job>
Ladder ladder_of() {
    const auto job = std::make_shared<Job>();
    return {job, entries_for(*job)};
}

struct Plan {
    std::string name;
    const char* title;
    const char* setting;  // what is varied: a column heading
    const char* setting_in_full;
    std::vector<int> settings;
    Ladder (*ladder)();

    // The first load of each warp, and what the rule says that it costs.
    warpsim::WarpRequest (*first_load)(const std::string& rung, int setting);
    int (*predict)(const std::string& rung, int setting);

    // Times are divided by this rung's at a setting of 1. If null, by each rung's own.
    const char* baseline_rung = nullptr;
};

// One rung's cost at each setting.
struct Curve {
    std::string rung;
    std::vector<double> predicted = {};
    std::vector<double> measured = {};  // as multiples of the baseline; NaN on the simulator
    double baseline_ns = 0;             // what a warp's load takes an SM at the baseline
};

// The sum of a lane whose first load is of `width` bytes at `address`, computed on the CPU.
unsigned reference(const std::vector<unsigned>& table, std::size_t address, int width, int rounds);

// Every setting in a small launch: enough to check the sums.
std::unique_ptr<Trial> make_trial(const Plan& plan, std::uint64_t seed);

// Of the named rung, or for "" of every rung. Throws Failure if a kernel's sums are wrong.
std::vector<Curve> sweep(const Plan& plan, const std::string& variant, std::uint64_t seed);

// A sentence that names the card, or says that there is none.
std::string source_of_figures();

// One chart a curve: the predictions as bars, the measurements as points.
Canvas draw_curves(const Plan& plan, const std::vector<Curve>& curves);

// The plan must outlive the problem.
Problem problem(const Plan& plan, std::vector<Entry> rungs, decltype(Problem::demo) demo);

}  // namespace banks::probe
