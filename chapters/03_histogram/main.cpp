// Chapter 3: how often each grey occurs in an image. README.md is the lesson.

#include <fmt/core.h>

#include "chapters/03_histogram/demo.hpp"
#include "chapters/03_histogram/device_input.hpp"
#include "chapters/03_histogram/occupancy.hpp"
#include "chapters/03_histogram/output.hpp"
#include "chapters/03_histogram/timeline.hpp"
#include "common/base/error.hpp"
#include "common/program/chapter.hpp"

namespace histogram {
namespace {

using namespace warpbook;

class HistogramChapter : public Chapter {
public:
    [[nodiscard]] std::string name() const override { return "histogram"; }
    [[nodiscard]] std::string summary() const override {
        return "Chapter 3, shared memory and atomics: how often each grey occurs in an image.";
    }

    void add_options(CommandLine& line) override {
        line.input_file("--input FILE", path_, "An image, or a .npy of bytes or floats");
        line.choice("--pattern NAME", pattern_, pattern_names(),
                    "The built-in input (default picture)");
        line.flag("--floats", floats_, "Make the built-in input floats instead of bytes");
        line.flag("--timeline", timeline_, "Time each step of one call, from context to download");
        line.flag("--occupancy", occupancy_, "Show how many blocks of each rung fit on an SM");
    }

    void validate() override {
        if (!path_.empty() && (options.size || !pattern_.empty() || floats_)) {
            throw InputError(
                "--size, --pattern and --floats describe the built-in input, so they cannot go "
                "with --input");
        }
        if ((timeline_ || occupancy_) &&
            (options.check || options.bench || !options.output.empty())) {
            throw InputError(
                "--timeline and --occupancy print reports of their own, so they cannot go with "
                "--check, --bench or --output");
        }
    }

    bool run_own_mode() override {
        if (timeline_) {  // first, while there is still no context
            fmt::print("{}{}", timeline_report(input(), options.variant), occupancy_ ? "\n" : "");
        }
        if (occupancy_) {
            const bool floats = path_.empty() ? floats_ : input().floats();
            fmt::print("{}", occupancy_report(floats, options.variant));
        }
        return timeline_ || occupancy_;
    }

    void note_unused_options(const CommandLine& line) const override {
        if (occupancy_ && !timeline_ && !options.explain) {
            line.note_unused({"--size", "--pattern", "--seed"}, "occupancy depends on no pixel");
        } else if (!path_.empty()) {
            line.note_unused({"--seed"}, "the image comes from --input");
        }
        if (options.explain) {
            line.note_unused({"--timeline", "--occupancy"}, "--explain prints a trace instead");
        } else if (timeline_ || occupancy_) {
            line.note_unused({"--frames", "--paused"}, "this run opens no window");
        }
    }

    [[nodiscard]] std::vector<Entry> rungs() const override { return list_entries<Job>(); }
    [[nodiscard]] std::unique_ptr<Trial> trial() const override { return make_trial(input()); }

    [[nodiscard]] std::vector<Case> standard_cases() const override {
        const bool own_input = options.size || floats_ || one_input();
        return own_input ? std::vector<Case>{} : histogram::standard_cases(options.seed);
    }

    [[nodiscard]] std::vector<Study> studies() const override {
        const std::uint64_t seed = options.seed;
        const auto picture = [seed](Extent size) { return built_in_input("picture", size, seed); };
        const auto timeline = [=](bool /*quick*/) {
            return std::vector{timeline_table(picture(default_size))};
        };
        const auto larger = [=](int times, int divisor) {
            return make_trial(picture(grown(default_size, times, divisor)));
        };
        return {{"histogram-timeline", timeline, true},
                {"histogram-occupancy",
                 [](bool /*quick*/) { return std::vector{occupancy_table(false, "")}; }},
                growth_study(name(), {{"504x501 pixels", larger}})};
    }

    [[nodiscard]] std::vector<Case> own_cases() const override {
        return one_input() ? Chapter::own_cases() : pattern_cases(size(), options.seed, floats_);
    }

    void write_output(const std::string& extension) const override {
        const Input image = input();
        DeviceInput on_device(image);
        Selection(entries_for(on_device.job), options.variant).run_and_wait();
        save_counts(on_device.bins.download(), image.description(), options.output, extension);
    }

    [[nodiscard]] std::unique_ptr<Demo> demo(bool /*live*/) const override {
        return make_demo(input(), {pattern(), size(), options.seed, floats_, options.variant});
    }

    void prefer_small_input() override { options.size = options.size.value_or(Extent{128, 128}); }

private:
    [[nodiscard]] bool one_input() const { return !path_.empty() || !pattern_.empty(); }
    [[nodiscard]] Extent size() const { return options.size.value_or(default_size); }
    [[nodiscard]] std::string pattern() const { return pattern_.empty() ? "picture" : pattern_; }

    [[nodiscard]] Input input() const {
        return path_.empty() ? built_in_input(pattern(), size(), options.seed, floats_)
                             : read_input(path_);
    }

    std::string path_;
    std::string pattern_;
    bool floats_ = false;
    bool timeline_ = false;
    bool occupancy_ = false;
};

}  // namespace
}  // namespace histogram

int main(int argc, char** argv) {
    histogram::HistogramChapter chapter;
    return run_chapter(chapter, argc, argv);
}
