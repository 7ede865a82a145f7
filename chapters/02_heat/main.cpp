// Chapter 2: heat spreads over a plate. README.md is the lesson.

#include <fmt/core.h>

#include <algorithm>
#include <climits>

#include "chapters/02_heat/demo.hpp"
#include "chapters/02_heat/device_plate.hpp"
#include "chapters/02_heat/spin/spin.hpp"
#include "common/base/error.hpp"
#include "common/base/text.hpp"
#include "common/display/save_image.hpp"
#include "common/io/progress.hpp"
#include "common/program/chapter.hpp"

namespace heat {
namespace {

using namespace warpbook;

class HeatChapter : public Chapter {
public:
    [[nodiscard]] std::string name() const override { return "heat"; }
    [[nodiscard]] std::string summary() const override {
        return "Chapter 2, texture memory: heat spreads over a plate.";
    }

    void add_options(CommandLine& line) override {
        line.integer("--steps N", steps_, 0, INT_MAX,
                     "Steps to take; in a window, a frame (default 90)");
        line.real("--rate K", rate_, "How fast heat flows, from 0 to 0.25 (default 0.25)");
        line.real("--retain R", retain_, "The share of heat kept each step, 0 to 1 (default 1)");
        line.flag("--allow-unstable", allow_unstable_,
                  "Accept a rate above 0.25, and watch it blow up");
        line.input_file("--sources FILE", sources_,
                        "Fixed temperatures, 0 where free (.npy or an image)");
        line.input_file("--initial FILE", initial_, "Starting temperatures (.npy or an image)");
        line.choice("--problem NAME", problem_, {"flow", "spin"},
                    "Heat flows (the default), or the plate spins under a slow camera");
        line.real("--turn DEGREES", turn_, "spin: how far the plate turns (default 30)");
        line.integer("--samples N", samples_, 1, spin::most_samples,
                     "spin: samples a pixel (default 32)");
    }

    void validate() override {
        validate_problem();
        const auto [rate, retain] = physics();
        if (rate < 0) {
            throw InputError("--rate cannot be negative: heat would flow from cold to hot");
        }
        if (rate > highest_stable_rate && !allow_unstable_) {
            throw InputError(fmt::format(
                "--rate {} is unstable: above 0.25 a cell gives its four neighbours more heat than "
                "it has, and every step overshoots more than the last. Add --allow-unstable to "
                "watch it blow up.",
                rate));
        }
        if (retain < 0 || retain > 1) {
            throw InputError("--retain is the share of heat kept, so it must be from 0 to 1");
        }
    }

    void note_unused_options(const CommandLine& line) const override {
        if (from_files()) {
            line.note_unused({"--seed"}, "the plate comes from a file");
        }
        if (physics().rate <= highest_stable_rate && !options.wants_window()) {
            line.note_unused({"--allow-unstable"}, "the rate is stable");
        }
    }

    [[nodiscard]] std::string ladder_option() const override { return "--problem"; }

    [[nodiscard]] std::vector<Entry> rungs() const override {
        return spinning() ? list_entries<spin::Job>() : list_entries<Job>();
    }

    [[nodiscard]] std::unique_ptr<Trial> trial() const override {
        return spinning() ? spin::make_trial(plate(default_size), shutter())
                          : make_trial(plate(default_size), physics(), steps());
    }

    [[nodiscard]] std::vector<Case> standard_cases() const override {
        if (options.size || steps_ || rate_ || retain_ || turn_ || samples_ || from_files()) {
            return {};
        }
        return spinning() ? spin::standard_cases(options.seed) : heat::standard_cases(options.seed);
    }

    [[nodiscard]] std::vector<Case> all_cases() const override {
        std::vector<Case> cases = heat::standard_cases(options.seed);
        for (const Case& spin_case : spin::standard_cases(options.seed)) {
            cases.push_back(spin_case);
        }
        return cases;
    }

    [[nodiscard]] std::vector<Study> studies() const override {
        const auto larger = [seed = options.seed](int times, int divisor) {
            const Extent size = grown(default_size, times, divisor);
            return make_trial(default_plate(size, seed), {}, default_steps);
        };
        return {growth_study(name(), {{"1024x1024 cells, 90 steps", larger}})};
    }

    void write_output(const std::string& extension) const override {
        if (spinning()) {
            const std::unique_ptr<Demo> camera = demo(false);
            camera->compute();
            save_image(camera->image(), options.output, extension);
            return;
        }
        DevicePlate on_device(plate(default_size), physics(), steps());
        const Selection selection(entries_for(on_device.job), options.variant);

        // In slices, so that there is progress to show. The result is the same.
        const std::size_t cell_steps = on_simulator ? 1 << 26 : 1ULL << 35;
        const int slice =
            std::clamp<std::size_t>(cell_steps / on_device.job.size.area() / 12, 1, 800) * 12;
        Progress progress("heat", steps());
        for (int done = 0; done < steps(); done += on_device.job.steps) {
            progress.advance(done);
            on_device.job.steps = std::min(slice, steps() - done);
            selection.run_and_wait();
        }
        save_image(on_device.image(), options.output, extension);
    }

    [[nodiscard]] std::unique_ptr<Demo> demo(bool live) const override {
        if (spinning()) {
            const Extent size = live && on_simulator ? Extent{256, 256} : default_size;
            return spin::make_demo(plate(size), shutter(), options.variant);
        }
        DemoSettings settings{{}, physics(), steps(), allow_unstable_, options.variant};
        const bool free_to_choose = live && !options.size && !from_files();
        if (free_to_choose && on_simulator && !steps_) {
            // A plate small enough for 90 steps a frame on a CPU would settle within a second.
            settings.steps = 12;
        }
        const Extent size = free_to_choose ? lively_size(settings) : default_size;
        settings.make_plate = [this, size] { return plate(size); };
        return make_demo(std::move(settings));
    }

    // After one frame the heat has hardly left its sources.
    [[nodiscard]] int frames_for_a_still() const override {
        return spinning() || steps_ || options.size || from_files() ? 1 : 20;
    }

    void prefer_small_input() override {
        if (spinning()) {
            samples_ = samples_.value_or(4);
        } else {
            steps_ = steps_.value_or(2);
        }
        if (!from_files()) {
            options.size = options.size.value_or(Extent{128, 32});
        }
    }

private:
    void validate_problem() const {
        if (!spinning() && (turn_ || samples_)) {
            throw InputError("--turn and --samples go with --problem spin");
        }
        if (spinning() && (steps_ || rate_ || retain_ || allow_unstable_)) {
            throw InputError(
                "with --problem spin no heat flows: leave out --steps, --rate, --retain and "
                "--allow-unstable");
        }
        if (std::abs(shutter().degrees) > 360) {
            throw InputError("--turn must be from -360 to 360 degrees");
        }
    }

    [[nodiscard]] spin::Shutter shutter() const {
        const spin::Shutter usual;
        return {turn_.value_or(usual.degrees), samples_.value_or(usual.samples)};
    }

    [[nodiscard]] bool spinning() const { return problem_ == "spin"; }
    [[nodiscard]] int steps() const { return steps_.value_or(default_steps); }
    [[nodiscard]] bool from_files() const { return !sources_.empty() || !initial_.empty(); }

    [[nodiscard]] Physics physics() const {
        return {rate_.value_or(Physics{}.rate), retain_.value_or(Physics{}.retain)};
    }

    [[nodiscard]] Plate plate(Extent usual_size) const {
        if (!from_files()) {
            const Extent size = options.size.value_or(usual_size);
            require_room_for(size);
            return default_plate(size, options.seed);
        }
        Plate loaded = read_plate(sources_, initial_);
        if (options.size && *options.size != loaded.size) {
            throw InputError(fmt::format("--size is {}, but the plate in the file is {}",
                                         to_string(*options.size), to_string(loaded.size)));
        }
        return loaded;
    }

    std::optional<int> steps_;
    std::optional<float> rate_;
    std::optional<float> retain_;
    bool allow_unstable_ = false;
    std::string sources_;
    std::string initial_;
    std::string problem_ = "flow";
    std::optional<float> turn_;
    std::optional<int> samples_;
};

}  // namespace
}  // namespace heat

int main(int argc, char** argv) {
    heat::HeatChapter chapter;
    return run_chapter(chapter, argc, argv);
}
