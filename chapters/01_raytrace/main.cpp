// Chapter 1: a ray tracer for spheres. README.md is the lesson.

#include <fmt/core.h>

#include <algorithm>

#include "chapters/01_raytrace/demo.hpp"
#include "chapters/01_raytrace/device_scene.hpp"
#include "chapters/01_raytrace/lit/painter.hpp"
#include "chapters/01_raytrace/lit/problem.hpp"
#include "chapters/01_raytrace/scene_file.hpp"
#include "common/base/error.hpp"
#include "common/display/save_image.hpp"
#include "common/io/csv.hpp"
#include "common/io/progress.hpp"
#include "common/program/chapter.hpp"

namespace raytrace {
namespace {

using namespace warpbook;

// In the form that --scene reads, with as many digits as it takes to get the same floats back.
void write_scene(const Scene& scene, const std::string& path) {
    CsvWriter csv(path);
    csv.write_row({"x", "y", "z", "radius", "r", "g", "b"});
    for (const Sphere& s : scene) {
        std::vector<std::string> cells;
        for (const float value : {s.x, s.y, s.z, s.radius, s.r, s.g, s.b}) {
            cells.push_back(fmt::format("{}", value));
        }
        csv.write_row(cells);
    }
    csv.commit();
}

// In bands of rows, so that a long render shows progress and no launch runs for seconds.
void render(DeviceScene& on_device, const std::string& variant) {
    const Extent size = on_device.image().size;
    const Selection selection(entries_for(on_device.job), variant);
    const double tests_a_band = on_simulator ? 2e8 : 5e10;
    const double tests_a_row = (on_device.job.count + 1.0) * size.width;
    const int band = static_cast<int>(std::clamp(tests_a_band / tests_a_row / 32, 1.0, 1e6)) * 32;
    Progress progress("raytrace", size.height);
    for (int row = 0; row < size.height; row += band) {
        progress.advance(row);
        on_device.set_rows(row, std::min(band, size.height - row));
        selection.run_and_wait();
    }
}

class RaytraceChapter : public Chapter {
public:
    [[nodiscard]] std::string name() const override { return "raytrace"; }
    [[nodiscard]] std::string summary() const override {
        return "Chapter 1, constant memory: a ray tracer for spheres.";
    }

    void add_options(CommandLine& line) override {
        line.integer("--spheres N", count_, 0, max_scene_file_spheres,
                     "How many spheres in the built-in scene (default 20; lit: 6000)");
        line.input_file("--scene FILE.csv", scene_path_,
                        "Read the spheres: columns x,y,z,radius,r,g,b");
        line.choice("--mode MODE", mode_, {"flat", "lit"},
                    "flat (the default), or lit: perspective, shadows and mirrors");
        line.integer("--bounces N", bounces_, 0, lit::max_bounces,
                     "lit: how often a ray may be mirrored (default 3)");
        line.integer("--samples N", samples_, 1, lit::max_samples,
                     "lit: rays a pixel in the finished picture (default 16)");
        line.option(
            "--camera A,E,Z", [this](const std::string& text) { orbit_ = lit::parse_orbit(text); },
            "lit: azimuth and elevation in degrees, and zoom (default 0,8,1)");
    }

    void validate() override {
        if (count_ && !scene_path_.empty()) {
            throw InputError("--spheres makes a random scene and --scene reads one: give only one");
        }
        if (!is_lit() && (bounces_ || samples_ || orbit_)) {
            throw InputError("--bounces, --samples and --camera go with --mode lit");
        }
        if (samples_ && options.bench) {
            throw InputError("--bench times one sample a pixel, so --samples cannot go with it");
        }
    }

    void note_unused_options(const CommandLine& line) const override {
        if (!scene_path_.empty()) {
            line.note_unused({"--seed"}, "the spheres come from --scene");
        }
        if (options.format == "csv" && !options.check && !options.bench) {
            const char* why = "a .csv file holds the spheres, and nothing is drawn";
            line.note_unused({"--variant", "--bounces", "--samples", "--camera"}, why);
            if (is_lit() || !scene_path_.empty()) {
                line.note_unused({"--size"}, why);
            }
        } else if (!options.wants_window() && (options.output.empty() || options.format == "csv")) {
            line.note_unused({"--samples"}, "a check takes one sample a pixel");
        }
    }

    [[nodiscard]] std::string ladder_option() const override { return "--mode"; }

    [[nodiscard]] std::vector<Entry> rungs() const override {
        return is_lit() ? list_entries<lit::Job>() : list_entries<Job>();
    }

    [[nodiscard]] std::unique_ptr<Trial> trial() const override {
        return is_lit() ? lit::make_trial(scene(), shot()) : make_trial(scene(), size());
    }

    [[nodiscard]] std::vector<Case> standard_cases() const override {
        if (options.size || count_ || !scene_path_.empty() || bounces_ || orbit_) {
            return {};
        }
        return is_lit() ? lit::standard_cases(options.seed)
                        : raytrace::standard_cases(options.seed);
    }

    [[nodiscard]] std::vector<Case> all_cases() const override {
        std::vector<Case> cases = raytrace::standard_cases(options.seed);
        const std::vector<Case> lit_cases = lit::standard_cases(options.seed);
        cases.insert(cases.end(), lit_cases.begin(), lit_cases.end());
        return cases;
    }

    [[nodiscard]] std::vector<Study> studies() const override {
        const auto pixels = [seed = options.seed](int times, int divisor) {
            const Extent larger = grown(default_size, times, divisor);
            return make_trial(random_scene(default_count, larger, seed), larger);
        };
        const auto spheres = [seed = options.seed](int times, int divisor) {
            const Extent usual = divided(default_size, divisor);
            return make_trial(random_scene(default_count * times, usual, seed), usual);
        };
        const auto lit_input = [seed = options.seed](int count, Extent picture, int divisor) {
            return lit::make_trial(lit::showpiece(count / divisor / divisor, seed), {picture});
        };
        const auto lit_pixels = [=](int times, int divisor) {
            return lit_input(lit::default_count, grown(lit::Shot{}.size, times, divisor), divisor);
        };
        const auto lit_spheres = [=](int times, int divisor) {
            return lit_input(100'000 * times, divided(lit::Shot{}.size, divisor), divisor);
        };
        return {growth_study(name(), {{"1024x1024 pixels", pixels},
                                      {"20 spheres", spheres},
                                      {"lit, 1280x720 pixels", lit_pixels},
                                      {"lit, 100000 spheres", lit_spheres}})};
    }

    void write_output(const std::string& extension) const override {
        if (extension == ".csv") {
            write_scene(scene(), options.output);
            return;
        }
        if (is_lit()) {
            lit::Painter painter(scene(), shot(), options.variant);
            painter.finish();
            save_image(painter.device().image(), options.output, extension);
            return;
        }
        DeviceScene on_device(scene(), size());
        render(on_device, options.variant);
        save_image(on_device.image(), options.output, extension);
    }

    [[nodiscard]] std::unique_ptr<Demo> demo(bool live) const override {
        return is_lit() ? lit::make_demo(scene(), shot(), options.seed, options.variant, live)
                        : make_demo(scene(), size(), options.seed, options.variant);
    }

    void prefer_small_input() override {
        options.size = options.size.value_or(is_lit() ? Extent{32, 24} : Extent{64, 64});
        if (is_lit()) {
            count_ = count_.value_or(200);
        }
    }

private:
    [[nodiscard]] bool is_lit() const { return mode_ == "lit"; }
    [[nodiscard]] Extent size() const { return options.size.value_or(default_size); }

    [[nodiscard]] Scene scene() const {
        if (!scene_path_.empty()) {
            return read_scene(scene_path_);
        }
        return is_lit() ? lit::showpiece(count_.value_or(lit::default_count), options.seed)
                        : random_scene(count_.value_or(default_count), size(), options.seed);
    }

    [[nodiscard]] lit::Shot shot() const {
        const lit::Shot usual;
        return {options.size.value_or(usual.size), orbit_.value_or(usual.orbit),
                bounces_.value_or(usual.bounces), samples_.value_or(usual.samples)};
    }

    std::optional<int> count_;
    std::string scene_path_;
    std::string mode_ = "flat";
    std::optional<int> bounces_;
    std::optional<int> samples_;
    std::optional<lit::Orbit> orbit_;
};

}  // namespace
}  // namespace raytrace

int main(int argc, char** argv) {
    raytrace::RaytraceChapter chapter;
    return run_chapter(chapter, argc, argv);
}
