// Runs, verifies and times the microbenchmarks. report.cpp presents the results.

#include "chapters/04_banks/probe/probe.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "common/base/random.hpp"
#include "common/cuda/buffer.hpp"
#include "common/cuda/stopwatch.hpp"
#include "common/ladder/ceiling.hpp"
#include "common/ladder/checker.hpp"

namespace banks::probe {
namespace {

// Launches a rung once for each of `settings`. The right sums differ from rung to rung, so this is
// no CheckedTrial, which has one answer for all.
class ProbeTrial : public Trial {
public:
    ProbeTrial(const Plan& plan, std::vector<int> chosen, int blocks, int rounds,
               std::uint64_t seed)
        : settings(std::move(chosen)), plan_(plan), threads_(blocks * probe_threads) {
        Random random(seed);
        std::ranges::generate(table_, [&] { return random.bits(); });
        device_table_ = DeviceBuffer<unsigned>(table_);
        job() = {.blocks = blocks, .rounds = rounds, .table = device_table_.data()};
    }

    [[nodiscard]] ProbeJob& job() const { return *ladder_.job; }

    [[nodiscard]] std::string description() const override {
        return fmt::format("sums at {} settings of '{}'", settings.size(), plan_.setting);
    }
    [[nodiscard]] Work work() const override {
        return {1e-9 * sums_.size() * job().rounds * reads_a_round, "Gload/s"};
    }

    std::vector<Entry> entries() override {
        std::vector<Entry> entries = ladder_.entries;
        for (Entry& entry : entries) {
            entry.prepare = [this, name = entry.name, prepare = entry.prepare] {
                last_rung_ = name;
                return [this, launch = prepare()] { run(launch); };
            };
        }
        return entries;
    }

    Entry ceiling() override { return write_ceiling(sums_.bytes()); }
    void reset() override { sums_.poison(); }

    std::string verify() override {
        std::vector<unsigned> expected;
        for (const int setting : settings) {
            const warpsim::WarpRequest load = plan_.first_load(last_rung_, setting);
            for (const std::uint64_t address : load.address) {
                expected.push_back(reference(table_, address, load.width, job().rounds));
            }
            while (expected.size() % threads_ != 0) {  // every warp has the same sums
                expected.push_back(expected[expected.size() - warpsim::warp_lanes]);
            }
        }
        return compare<unsigned>(sums_.data(), expected, {.width = threads_});
    }

    std::vector<int> settings;

private:
    void run(const Run& launch) {
        for (std::size_t i = 0; i < settings.size(); ++i) {
            job().setting = settings[i];
            job().sums = sums_.data() + i * threads_;
            launch();
        }
    }

    const Plan& plan_;
    std::size_t threads_;
    Ladder ladder_ = plan_.ladder();
    std::vector<unsigned> table_ = std::vector<unsigned>(table_bytes / sizeof(unsigned));
    DeviceBuffer<unsigned> device_table_;
    DeviceBuffer<unsigned> sums_{settings.size() * threads_};
    std::string last_rung_;
};

// Whatever else the card is doing can only add time, so the least of a few runs is the truest.
float least_milliseconds(const Run& run) {
    Stopwatch stopwatch;
    float least = INFINITY;
    for (int attempt = 0; attempt < 4; ++attempt) {
        stopwatch.start();
        run();
        least = std::min(least, stopwatch.stop());
    }
    return least;
}

constexpr int blocks_an_sm = 4;  // which keep it full
constexpr int timed_rounds = 512;
constexpr int checked_rounds = starting_rows + 1;

double nanoseconds_a_load(ProbeTrial& trial, const std::string& rung, int setting) {
    const Entry entry = usable_entry(trial.entries(), rung);
    trial.settings = {setting};
    require_right(trial, entry);
    if (on_simulator) return NAN;  // a CPU has no banks, so its times would mean nothing

    // A launch of no rounds shows what is not due to the loads.
    const Run run = entry.prepare();
    trial.job().rounds = 0;
    const double overhead = least_milliseconds(run);
    trial.job().rounds = timed_rounds;
    const int loads = blocks_an_sm * probe_threads / 32 * timed_rounds * reads_a_round;
    return 1e6 * (least_milliseconds(run) - overhead) / loads;
}

}  // namespace

std::unique_ptr<Trial> make_trial(const Plan& plan, std::uint64_t seed) {
    return std::make_unique<ProbeTrial>(plan, plan.settings, 2, checked_rounds, seed);
}

std::vector<Curve> sweep(const Plan& plan, const std::string& variant, std::uint64_t seed) {
    const int blocks = on_simulator ? 2 : blocks_an_sm * device().multiprocessors;
    ProbeTrial trial(plan, {1}, blocks, on_simulator ? checked_rounds : timed_rounds, seed);
    std::vector<Curve> curves;
    for (const Entry& entry : chosen_entries(trial, variant)) {
        Curve& curve = curves.emplace_back(Curve{entry.name});
        for (const int setting : plan.settings) {
            curve.predicted.push_back(plan.predict(entry.name, setting));
            curve.measured.push_back(nanoseconds_a_load(trial, entry.name, setting));
        }
        curve.baseline_ns = nanoseconds_a_load(
            trial, plan.baseline_rung != nullptr ? plan.baseline_rung : entry.name, 1);
        for (double& cost : curve.measured) {
            cost /= curve.baseline_ns;
        }
    }
    return curves;
}

}  // namespace banks::probe
