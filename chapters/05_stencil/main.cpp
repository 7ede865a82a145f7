// Chapter 5: stencils on images. README.md is the lesson.

#include <algorithm>

#include "chapters/05_stencil/demo.hpp"
#include "chapters/05_stencil/study/study.hpp"
#include "common/base/error.hpp"
#include "common/io/sample_picture.hpp"
#include "common/ladder/selection.hpp"
#include "common/program/chapter.hpp"

namespace stencil {
namespace {

using namespace warpbook;

constexpr Extent default_size{1024, 768};

class StencilChapter : public Chapter {
public:
    [[nodiscard]] std::string name() const override { return "stencil"; }
    [[nodiscard]] std::string summary() const override {
        return "Chapter 5, stencils: morphology, filters and bicubic zoom on images.";
    }

    void add_options(CommandLine& line) override {
        line.input_file("--input FILE", input_, "An image or .npy (default: the built-in picture)");
        line.choice("--op NAME", op_, all_ops(), "The operation (default: the first)");
        line.text("--mask MASK", mask_,
                  "WxH, cross:N, disk:N, or a text file of numbers (default 3x3)");
        line.choice("--border NAME", border_, {std::begin(border_names), std::end(border_names)},
                    "What lies beyond the edge (default: the first)");
        line.real("--scale S", scale_, "How much zoom enlarges (default 4)");
        line.flag("--study", study_, "Repeat the thesis's experiments; --output takes a .csv");
    }

    void validate() override {
        if (!input_.empty() && options.size) {
            throw InputError("--size is for the built-in picture; a file has its own size");
        }
        if (study_ && !(input_ + op_ + mask_ + border_).empty()) {
            throw InputError("--study uses its own picture, operation, mask and border");
        }
        if (scale_ && op() != "zoom") {
            throw InputError("--scale goes with --op zoom");
        }
        settings_.op = op();
        settings_.scale = scale_.value_or(settings_.scale);
        if (!mask_.empty()) {
            settings_.mask = parse_mask(mask_);
        }
        if (!border_.empty()) {
            const auto* name = std::find(std::begin(border_names), std::end(border_names), border_);
            settings_.border = static_cast<Border>(name - std::begin(border_names));
        }
    }

    void note_unused_options(const CommandLine& line) const override {
        if (!input_.empty()) {
            line.note_unused({"--seed"}, "the picture comes from --input");
        }
        if (&family_of(op()) == &family_of("zoom") || op() == "sobel") {
            line.note_unused({"--mask"}, "--op " + op() + " has fixed weights of its own");
        }
        if (options.explain) {
            line.note_unused({"--study"}, "--explain prints a trace instead");
        } else if (study_ && options.wants_window()) {
            line.note_unused({"--frames", "--paused"}, "this run opens no window");
        }
    }

    [[nodiscard]] std::string ladder_option() const override { return "--op"; }

    [[nodiscard]] std::vector<Entry> rungs() const override { return family_of(op()).rungs(op()); }
    [[nodiscard]] std::unique_ptr<Trial> trial() const override { return prepare(); }

    [[nodiscard]] std::vector<Case> standard_cases() const override {
        if (options.size || scale_ || !input_.empty() || !mask_.empty() || !border_.empty()) {
            return {};
        }
        std::vector<Case> cases = family_of(op()).standard_cases(op(), options.seed);
        if (op_.empty() && options.variant.empty()) {
            const std::vector<Case> more = family_of("gauss").standard_cases("gauss", options.seed);
            cases.insert(cases.end(), more.begin(), more.end());
        }
        return cases;
    }

    // The other operations run the same kernels as one of these.
    [[nodiscard]] std::vector<Case> all_cases() const override {
        std::vector<Case> cases;
        for (const char* op : {"erode", "gauss", "box", "gradient", "coefficients", "zoom"}) {
            const std::vector<Case> more = family_of(op).standard_cases(op, options.seed);
            cases.insert(cases.end(), more.begin(), more.end());
        }
        return cases;
    }

    [[nodiscard]] std::vector<Study> studies() const override {
        const std::uint64_t seed = options.seed;
        std::vector<Growing> inputs;
        for (const std::string op : {"erode", "gauss", "gradient", "zoom"}) {
            inputs.push_back({op + ", 1024x768", [=](int times, int divisor) {
                                  const Extent size = grown(default_size, times, divisor);
                                  return family_of(op).prepare(sample_picture(size, seed),
                                                               {.op = op});
                              }});
        }
        return {{"study", [=](bool quick) { return study_tables(seed, quick); }},
                growth_study(name(), inputs)};
    }

    void write_output(const std::string& extension) const override {
        const std::unique_ptr<Computation> computation = prepare();
        Selection(computation->entries(), options.variant).run_and_wait();
        computation->save(options.output, extension);
    }

    [[nodiscard]] std::unique_ptr<Demo> demo(bool /*live*/) const override {
        return make_demo(image(), settings_, options.variant);
    }

    bool run_own_mode() override {
        if (study_) {
            run_study(options);
        }
        return study_;
    }

    void prefer_small_input() override { options.size = options.size.value_or(Extent{128, 32}); }

private:
    [[nodiscard]] std::string op() const { return op_.empty() ? all_ops().front() : op_; }

    [[nodiscard]] GreyImage image() const {
        return input_.empty() ? sample_picture(options.size.value_or(default_size), options.seed)
                              : read_grey_image(input_);
    }

    [[nodiscard]] std::unique_ptr<Computation> prepare() const {
        return family_of(op()).prepare(image(), settings_);
    }

    // As typed; empty where the user gave nothing.
    std::string input_;
    std::string op_;
    std::string mask_;
    std::string border_;
    std::optional<double> scale_;
    bool study_ = false;
    Settings settings_;
};

}  // namespace
}  // namespace stencil

int main(int argc, char** argv) {
    stencil::StencilChapter chapter;
    return run_chapter(chapter, argc, argv);
}
