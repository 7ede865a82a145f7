// warpbook-show ROOT NAME FILE OUTPUT FRAMES. `warpbook-exercise show` reads the options, and
// starts this.

#include <dlfcn.h>
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "common/base/error.hpp"
#include "common/base/text.hpp"
#include "common/display/device_canvas.hpp"
#include "common/display/window.hpp"
#include "tools/marker/commands.hpp"
#include "tools/marker/files.hpp"
#include "tools/marker/judge.hpp"
#include "tools/marker/problem_module.hpp"
#include "tools/marker/show/sheet.hpp"
#include "tools/marker/student/attempt.hpp"
#include "tools/marker/teacher/printable.hpp"
#include "tools/shared/run_tool.hpp"

namespace warpbook::exercise {
namespace {

constexpr int frames_of_a_picture = 100;
constexpr std::size_t least_telling_area = 8;

// The program or the module that holds a function.
template <class Function>
const void* home_of(Function* function) {
    Dl_info found{};
    dladdr(reinterpret_cast<const void*>(function), &found);
    return found.dli_fbase;
}

// A teacher's problem may have the name of another, so its scene must come from the same module.
Scene scene_of(const std::string& problem) {
    const void* home = home_of(find_problem(problem));
    for (const auto& [name, scene] : scenes()) {
        if (problem == name || problem.ends_with(name_in_module("", name))) {
            if (home_of(scene.make) == home) return scene;
        }
    }
    return {nullptr, Scene::Beside::expected};
}

// The answer's output as a picture. Each frame is one call of solve.
class AnswerDemo : public Demo {
public:
    AnswerDemo(const Exercise& exercise, const Program& program, std::string check_command)
        : rubric_(exercise.rubric),
          scene_(scene_of(rubric_.problem)),
          program_(program),
          check_command_(std::move(check_command)) {}

    void reset() override {
        last_.clear();
        calls_ = 0;
    }

    void compute() override {
        if (scene_.make != nullptr) {
            run(scene_.make(last_), Trial::count);
        } else {
            run_telling_size();
        }
        ++calls_;
        is_drawn_ = false;
    }

    DeviceImage image() override {
        if (!std::exchange(is_drawn_, true))
            canvas_.upload(draw_sheet({output_, last_}, scene_.beside));
        return canvas_.image();
    }

    void controls(Panel& panel) override {
        panel.text(animated() ? fmt::format("This is call {} of your answer. Each works on the "
                                            "output of the one before.",
                                            calls_)
                              : "This is what your answer wrote.");
        if (!trouble().empty()) panel.warning(trouble());
        panel.text(remark());
    }

    [[nodiscard]] std::string remark() const {
        bool has_cyan = false;
        for (std::size_t i = 0; i < output_.count && !has_cyan; ++i) {
            const Comparison comparison{output_, last_};
            has_cyan = comparison.looks_fresh(i) || std::isnan(comparison.actual(i));
        }
        has_cyan &= output_.element != Element::byte && output_.shape.height > 1;
        return std::string(has_cyan ? "A cyan cell was never written, or is not a number. " : "") +
               "A picture can hide a small mistake; only check tells whether an answer is right.";
    }

    // What is known to be wrong with the last call, or "".
    [[nodiscard]] const std::string& trouble() const {
        return failed_call_.empty() ? fault_ : failed_call_;
    }

    [[nodiscard]] bool timed() const override { return false; }
    [[nodiscard]] bool animated() const override { return scene_.is_animated; }
    [[nodiscard]] bool resettable() const override { return animated(); }
    [[nodiscard]] int frames_for_a_still() const override {
        return animated() ? frames_of_a_picture : 1;
    }

private:
    // With no scene, the problem's own input has to do. Of the sizes that are large enough to see,
    // this takes the first at which the answer is most wrong.
    void run_telling_size() {
        std::vector<Extent> sizes = rubric_.sizes;
        std::erase_if(sizes, [](Extent size) { return size.area() < least_telling_area; });
        sizes.push_back(rubric_.measured_size);
        const std::vector<double> shares = mapped(sizes, [this](Extent size) {
            run(make_call(rubric_, {size, 1}), Trial::check);
            double wrong = 0;
            for (std::size_t i = 0; i < output_.count; ++i)
                wrong += Comparison{output_, last_}.wrong(i);
            return wrong / output_.count;
        });
        const Extent worst = sizes[std::ranges::max_element(shares) - shares.begin()];
        run(make_call(rubric_, {worst, 1}), Trial::check);
    }

    // Keeps the first output that is wrong, or else the first.
    void run(const Call& call, Trial trial) {
        const Outcome outcome = program_.run(call, trial);
        if (!outcome.failure.empty()) {
            throw Failure("there is nothing to show: {}\n{} says more.",
                          printable_lines(outcome.failure), check_command_);
        }
        output_ = {};
        fault_.clear();
        failed_call_ = outcome.failed_call;
        for (std::size_t i = 0; i < call.arguments().size() && fault_.empty(); ++i) {
            const Argument& argument = call.arguments()[i];
            if (argument.expected.empty()) continue;
            if (scene_.beside == Scene::Beside::expected)
                fault_ = first_mismatch(argument, outcome.arrays[i]);
            if (output_.expected.empty() || !fault_.empty()) {
                output_ = argument;
                last_ = outcome.arrays[i];
            }
        }
        if (output_.expected.empty())
            throw Failure("there is nothing to show: the problem has no output");
    }

    const Rubric& rubric_;
    Scene scene_;
    const Program& program_;
    std::string check_command_;
    Argument output_;
    std::vector<std::uint8_t> last_;  // what the answer left in it
    std::string fault_;
    std::string failed_call_;
    int calls_ = 0;
    DeviceCanvas canvas_;
    bool is_drawn_ = false;
};

int show(const std::string& root, const ShowOptions& options) {
    const Desk desk(root);
    const Exercise& exercise = desk.find(options.name);
    const Attempt attempt = read_attempt(desk, exercise, options.file, 0);
    if (!options.output.empty()) {
        require_writable(options.output);
        if (extension_of(options.output) != ".png") {
            throw InputError("--output writes a picture, so '{}' must end in .png", options.output);
        }
    }
    const Program program(attempt.source, attempt.file, Program::Target::tracer);
    if (!program.build_failure().empty()) {
        throw Failure("the answer does not compile:\n" + printable_lines(program.build_failure()));
    }
    AnswerDemo demo(exercise, program, command_for("check", desk, exercise, attempt.file));
    const int frames =
        demo.animated() && options.frames > 0 ? options.frames : demo.frames_for_a_still();
    if (!options.output.empty()) {
        for (int frame = 0; frame < frames; ++frame) demo.compute();
        write_png(demo.image(), options.output);
        fmt::print("Wrote the picture to {}\n", options.output);
    } else if (const std::string why = why_no_window(); !why.empty()) {
        save_a_still(demo, {exercise.name, frames}, why);
    } else {
        show_in_window(demo, {exercise.name, options.frames});
    }
    if (!demo.trouble().empty()) fmt::print("{}\n", printable(demo.trouble()));
    fmt::print("{}\n", demo.remark());
    return 0;
}

}  // namespace
}  // namespace warpbook::exercise

int main(int argc, char** argv) {
    using namespace warpbook;
    return run_tool("warpbook-exercise", [=] {
        if (argc != 6) throw InputError("this program is started by ./course exercise show");
        return exercise::show(argv[1], {argv[2], argv[3], argv[4], std::stoi(argv[5])});
    });
}
