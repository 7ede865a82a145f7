#include "chapters/02_heat/flow/problem.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <climits>

#include "chapters/02_heat/flow/device_plate.hpp"
#include "common/base/error.hpp"
#include "common/base/text.hpp"
#include "common/io/progress.hpp"
#include "common/ladder/ceiling.hpp"

namespace heat::flow {

const Option<int> steps_option =
    integer_option("--steps N", 0, INT_MAX, "Steps to take; in a window, a frame (default 90)");
const auto rate_option =
    parsed_option("--rate K", parse_float, "How fast heat flows, from 0 to 0.25 (default 0.25)");
const auto retain_option = parsed_option("--retain R", parse_float,
                                         "The share of heat kept each step, 0 to 1 (default 1)");
const Option<bool> unstable_option =
    flag_option("--allow-unstable", "Accept a rate above 0.25, and watch it blow up")
        .is_about(About::view);

namespace {

// No tolerance: every rung does the reference's operations in the reference's order.
class FlowTrial : public PictureTrial<float> {
public:
    FlowTrial(Plate plate, Physics physics, int steps)
        : device_(std::move(plate), physics, steps) {}

    [[nodiscard]] std::string description() const override {
        return fmt::format("{} plate, {} steps", to_string(job_.size), job_.steps);
    }

    [[nodiscard]] Work work() const override {
        return {1e-9 * job_.size.area() * job_.steps, "Gcell/s"};
    }

    std::vector<Entry> entries() override { return entries_for(job_); }
    DeviceImage result() override { return device_.image(); }

    // A rung that takes one step a pass must read and write the whole grid for each.
    Entry ceiling() override { return copy_ceiling(job_.size.area() * sizeof(float), job_.steps); }

    // Only a check needs the starting plate on the host, and a check begins with a reset.
    void reset() override {
        if (start_.sources.empty()) {
            start_ = device_.download();
        }
        device_.set_temperature(start_.temperature);
    }

    // In slices, so that there is progress to show. The result is the same.
    void solve(const Selection& rung) override {
        const int steps = job_.steps;
        const std::size_t cell_steps = on_simulator ? 1 << 26 : 1ULL << 35;
        const int slice = std::clamp<std::size_t>(cell_steps / job_.size.area() / 12, 1, 800) * 12;
        Progress progress("heat", steps);
        for (int done = 0; done < steps; done += job_.steps) {
            progress.advance(done);
            job_.steps = std::min(slice, steps - done);
            rung.run_and_wait();
        }
    }

private:
    std::vector<float> expected() override { return reference(start_, job_.physics, job_.steps); }

    DevicePlate device_;
    Job& job_ = device_.job;
    Plate start_;
};

void check(const Request& request) {
    const auto [rate, retain] = physics_for(request);
    if (rate < 0) {
        throw InputError("--rate cannot be negative: heat would flow from cold to hot");
    }
    if (rate > highest_stable_rate && !request.get(unstable_option)) {
        throw InputError(
            "--rate {} is unstable: above 0.25 a cell gives its four neighbours more heat than it "
            "has, and every step overshoots more than the last. Add --allow-unstable to watch it "
            "blow up.",
            rate);
    }
    if (retain < 0 || retain > 1) {
        throw InputError("--retain is the share of heat kept, so it must be from 0 to 1");
    }
    if (rate <= highest_stable_rate && !request.wants_window()) {
        request.note_unused({"--allow-unstable"}, "the rate is stable");
    }
}

std::unique_ptr<Trial> trial_for(const Request& request) {
    return make_trial(plate_for(request), physics_for(request),
                      request.get(steps_option, default_steps));
}

std::vector<Case> cases(std::uint64_t seed) {
    const auto plate = [seed](const char* name, Extent size) {
        const std::size_t bytes = 6 * size.area() * sizeof(float);
        return scalable_case(name, bytes, [=](int divisor) {
            return make_trial(default_plate(divided(size, divisor), seed), {}, 960);
        });
    };
    return {plate("heat-1024", {1024, 1024}), plate("heat-1080p", {1920, 1080}),
            plate("heat-8192", {8192, 8192})};
}

Typed any_input(Dice& dice) {
    const int steps = dice.amount(1, 1000);
    return {{"--steps", std::to_string(steps)}, {"--size", dice.size(1e9 / (steps + 30))}};
}

}  // namespace

Physics physics_for(const Request& request) {
    const Physics usual;
    return {request.get(rate_option, usual.rate), request.get(retain_option, usual.retain)};
}

std::unique_ptr<Trial> make_trial(Plate plate, Physics physics, int steps) {
    return std::make_unique<FlowTrial>(std::move(plate), physics, steps);
}

Problem problem() {
    return {.name = "flow",
            .options = {&steps_option, &rate_option, &retain_option, &unstable_option,
                        &sources_option, &initial_option},
            .rungs = list_entries<Job>(),
            .trial = trial_for,
            .cases = cases,
            .standard_case = "heat-1024",
            .small_input = {{"--size", "128x32"}, {"--steps", "2"}},
            .any_input = any_input,
            .check = check,
            .demo = make_demo,
            .growing = {{"1024x1024 cells, 90 steps", default_size}}};
}

}  // namespace heat::flow
