// Chapter 4: shared memory's banks. README.md is the lesson.

#include "chapters/04_banks/problem.hpp"
#include "chapters/04_banks/stride/probe.hpp"
#include "common/base/error.hpp"
#include "common/program/bench_command.hpp"

namespace banks {
namespace {

using namespace warpbook;

struct NamedProblem {
    const char* name;
    std::unique_ptr<Problem> (*make)();
};

constexpr NamedProblem problems[] = {{"stride", make_stride_problem},
                                     {"constant", make_constant_problem},
                                     {"magnitude", make_magnitude_problem},
                                     {"transpose", make_transpose_problem},
                                     {"matmul", make_matmul_problem}};

class BanksChapter : public Chapter {
public:
    [[nodiscard]] std::string name() const override { return "banks"; }
    [[nodiscard]] std::string summary() const override {
        return "Chapter 4, bank conflicts: what they cost, and when shared memory pays.";
    }

    void add_options(CommandLine& line) override {
        std::vector<std::string> names;
        for (const NamedProblem& candidate : problems) {
            names.emplace_back(candidate.name);
        }
        line.choice("--problem NAME", problem_name_, names, "The problem (default: the first)");
        line.input_file("--input FILE", request_.input, "magnitude, transpose: an image or .npy");
        line.flag("--centre", request_.centre, "magnitude: put frequency zero in the middle");
        line.real("--gain G", request_.gain, "magnitude: brighten the spectrum (default 1)");
        line.integer("--depth K", request_.depth, 1, max_area,
                     "matmul: the length of each sum (default: the width)");
    }

    void validate() override {
        const bool magnitude = problem_name_ == "magnitude";
        if (!request_.input.empty() && !magnitude && problem_name_ != "transpose") {
            throw InputError("--input goes with --problem magnitude or transpose");
        }
        if (!request_.input.empty() && options.size) {
            throw InputError("--size is for the built-in input; a file has its own size");
        }
        if ((request_.centre || request_.gain) && !magnitude) {
            throw InputError("--centre and --gain go with --problem magnitude");
        }
        if (const float gain = request_.gain.value_or(1); gain <= 0 || gain > 1e6f) {
            throw InputError("--gain must be above 0 and at most 1000000");
        }
        if (request_.depth && problem_name_ != "matmul") {
            throw InputError("--depth goes with --problem matmul");
        }
    }

    void note_unused_options(const CommandLine& line) const override {
        if (!request_.input.empty()) {
            line.note_unused({"--seed"}, "the matrix comes from --input");
        } else if (!standard_study().empty() && !options.check) {
            line.note_unused({"--seed"}, "the cost of a load does not depend on the data");
        }
        if (options.bench && !options.check && !standard_cases().empty()) {
            line.note_unused({"--centre", "--gain"}, "--bench times the standard cases");
        }
        if (options.explain && !standard_study().empty()) {
            line.note_unused({"--size"}, "a microbenchmark has one fixed input");
        }
    }

    [[nodiscard]] std::string ladder_option() const override { return "--problem"; }

    [[nodiscard]] std::vector<Entry> rungs() const override { return problem().rungs(); }
    [[nodiscard]] std::unique_ptr<Trial> trial() const override {
        return problem().trial(request_);
    }

    [[nodiscard]] std::vector<Case> standard_cases() const override {
        const bool own_input = options.size || !request_.input.empty() || request_.depth;
        return own_input ? std::vector<Case>{} : problem().standard_cases(options.seed);
    }

    [[nodiscard]] std::vector<Case> all_cases() const override {
        std::vector<Case> cases;
        for (const NamedProblem& candidate : problems) {
            const std::vector<Case> more = candidate.make()->standard_cases(options.seed);
            cases.insert(cases.end(), more.begin(), more.end());
        }
        return cases;
    }

    [[nodiscard]] std::vector<Study> studies() const override {
        const std::uint64_t seed = options.seed;
        return {
            probe_study("banks-stride", make_stride_probe, seed),
            probe_study("banks-constant", make_constant_probe, seed),
            growth_study(name(),
                         {growing("magnitude, 1024x768", make_magnitude_problem, {1024, 768}),
                          growing("transpose, 1024x768", make_transpose_problem, {1024, 768}),
                          growing("matmul, 512x512, depth 512", make_matmul_problem, {512, 512})})};
    }

    [[nodiscard]] std::string standard_study() const override {
        return problem().standard_cases(options.seed).empty() ? "banks-" + problem_name_ : "";
    }

    void write_output(const std::string& extension) const override {
        problem().write_output(request_, extension);
    }

    [[nodiscard]] std::unique_ptr<Demo> demo(bool /*live*/) const override {
        return problem().demo(request_);
    }

    bool run_own_mode() override {
        // Every chapter's --bench knows how to do these, from the studies.
        const bool as_study = options.bench && !options.size &&
                              (options.all || options.quick || !options.bench_case.empty() ||
                               !options.json.empty() || prefers_recording(options));
        return !as_study && problem().run_own_mode(request_);
    }

    void prefer_small_input() override {
        const bool matmul = problem_name_ == "matmul";
        options.size = options.size.value_or(matmul ? Extent{128, 128} : Extent{128, 64});
        request_.depth = request_.depth.value_or(32);
    }

private:
    // A product keeps its depth as it grows, so that the work is in proportion to the cells.
    [[nodiscard]] Growing growing(const char* label, std::unique_ptr<Problem> (*make)(),
                                  Extent usual) const {
        return {
            label, [=, seed = options.seed](int times, int divisor) {
                Options larger;
                larger.size = grown(usual, times, divisor);
                larger.seed = seed;
                return make()->trial({.options = larger, .depth = divided(usual, divisor).width});
            }};
    }

    // Made on first use, when the options have been read.
    [[nodiscard]] const Problem& problem() const {
        for (const NamedProblem& candidate : problems) {
            if (!problem_ && problem_name_ == candidate.name) {
                problem_ = candidate.make();
            }
        }
        return *problem_;
    }

    std::string problem_name_ = problems[0].name;
    Request request_{options};
    mutable std::unique_ptr<Problem> problem_;
};

}  // namespace
}  // namespace banks

int main(int argc, char** argv) {
    banks::BanksChapter chapter;
    return run_chapter(chapter, argc, argv);
}
