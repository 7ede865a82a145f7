#include "tools/marker/judge.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <optional>
#include <random>
#include <set>

#include "common/base/error.hpp"
#include "common/base/text.hpp"
#include "common/io/text.hpp"
#include "tools/marker/goals.hpp"
#include "tools/marker/mismatch.hpp"
#include "tools/marker/runner.hpp"

namespace warpbook::exercise {
namespace {

using Status = Mark::Status;

// The counts come from one fixed input, so that they are the same for everybody, every time.
constexpr std::uint64_t measured_seed = 1;
constexpr std::size_t most_findings_shown = 4;

Call make_call(const Rubric& rubric, Extent size, std::uint64_t seed) {
    Random random(seed);
    return find_problem(rubric.problem)(size, random);
}

std::string name_for(const Exercise& exercise, const JudgeOptions& options) {
    return options.shown_name.empty() ? exercise.name + ".cu" : options.shown_name;
}

struct Fault {
    std::string message = {};                // "" if the result is right
    std::optional<std::size_t> output = {};  // the argument, if wrong values are the fault
};

Fault fault_in(const Call& call, const Outcome& outcome) {
    if (!outcome.failure.empty() || !outcome.host_work.empty()) {
        return {outcome.host_work.empty() ? outcome.failure : outcome.host_work};
    }
    for (std::size_t i = 0; i < call.arguments().size(); ++i) {
        const Argument& argument = call.arguments()[i];
        const std::vector<std::uint8_t>& actual = outcome.arrays.at(i);
        if (const std::string mismatch = first_mismatch(argument, actual); !mismatch.empty()) {
            const bool drawable = !actual.empty() && actual.size() == argument.expected.size();
            return {mismatch, drawable ? std::optional(i) : std::nullopt};
        }
    }
    return {};
}

// Gathers the evidence of one answer's runs.
class Examination {
public:
    Examination(const Rubric& rubric, const Program& program, std::string picture_folder)
        : rubric_(rubric), program_(program), picture_folder_(std::move(picture_folder)) {}

    // False if the run broke off. The next would most likely do the same, and as slowly.
    bool run(Extent size, std::uint64_t seed) {
        const Call call = make_call(rubric_, size, seed);
        const Outcome outcome = program_.run(call);

        auto [fault, output] = fault_in(call, outcome);

        // The first wrong size is drawn, or a later one if that was too small to show a pattern.
        if (output && !picture_folder_.empty() && pictured_size_.area() < 100) {
            write_pictures(call.arguments()[*output], outcome.arrays[*output], picture_folder_);
            pictured_size_ = size;
        }
        if (outcome.trace) read_findings(*outcome.trace, size);
        if (fault.empty() && trace_.totals.at("launches") == 0) {
            fault = "solve launched no kernel";
        }
        if (wrong_.empty() && (printed_.empty() || !fault.empty())) {
            printed_ = outcome.printed;
        }
        if (!fault.empty() && (wrong_.empty() || !outcome.failure.empty())) {
            wrong_.push_back(fmt::format("at size {}: {}", to_string(size), fault));
        }
        (fault.empty() ? right_sizes_ : wrong_sizes_).append(" ").append(to_string(size));
        finished_ = outcome.failure.empty();
        return finished_;
    }

    [[nodiscard]] Mark correct() const {
        if (wrong_.empty()) {
            return {.status = Status::passed, .feedback = {"right at sizes" + right_sizes_}};
        }
        Mark mark{.status = Status::failed, .feedback = wrong_};
        if (!right_sizes_.empty()) {
            mark.feedback.push_back("right at" + right_sizes_ + "; wrong at" + wrong_sizes_);
        }
        if (pictured_size_.area() > 0) {
            mark.feedback.push_back(
                fmt::format("expected.png, actual.png and difference.png, of size {}, are in {}",
                            to_string(pictured_size_), picture_folder_));
        }
        return mark;
    }

    [[nodiscard]] Mark safe() const {
        if (!findings_.empty()) return {.status = Status::failed, .feedback = findings_};
        return finished_ ? Mark{.status = Status::passed, .feedback = {"the trace has no finding"}}
                         : Mark{};
    }

    // By the last run, which must be the measured one.
    [[nodiscard]] Mark efficient() const {
        if (!wrong_.empty()) return {};
        Mark mark{Status::failed};
        for (const Goal& goal : rubric_.goals) {
            if (std::string missed = shortfall(goal, trace_, rubric_.measured_size);
                !missed.empty()) {
                mark.feedback.push_back((mark.feedback.empty() ? "correct, but " : "") + missed);
            }
        }
        if (mark.feedback.empty()) {
            return {.status = Status::passed, .feedback = {"every goal is met"}};
        }
        return mark;
    }

    [[nodiscard]] const std::string& printed() const { return printed_; }

private:
    void read_findings(const Trace& trace, Extent size) {
        trace_ = trace;
        // A skipped barrier is the cause of the races that are met before it.
        const auto barrier = std::ranges::find_if(
            trace_.findings, [](const Finding& f) { return f.kind == "divergent-barrier"; });
        if (barrier != trace_.findings.end()) {
            std::rotate(trace_.findings.begin(), barrier, barrier + 1);
        }
        for (const Finding& finding : trace_.findings) {
            if (places_.insert(finding.place).second && findings_.size() < most_findings_shown) {
                findings_.push_back(fmt::format("{}: {} (size {})\n{}", finding.place,
                                                finding.message, to_string(size), finding.fix));
            }
        }
    }

    const Rubric& rubric_;
    const Program& program_;
    std::string picture_folder_;
    Extent pictured_size_;
    std::vector<std::string> wrong_;  // the first fault, and any that broke a run off
    std::string right_sizes_;
    std::string wrong_sizes_;
    std::string printed_;
    bool finished_ = false;
    Trace trace_;
    std::set<std::string> places_;
    std::vector<std::string> findings_;
};

// An empty kernel is safe, and a racing one can be cheap, so points stop at the first failure.
void award_points(Marks& marks, const Rubric& rubric) {
    bool earning = true;
    for (std::size_t i = 0; i < marks.aspects.size(); ++i) {
        Mark& mark = marks.aspects[i];
        earning = earning && mark.status == Status::passed;
        mark.max_points = rubric.points[i];
        mark.points = earning ? mark.max_points : 0;
    }
}

}  // namespace

std::uint64_t fresh_seed() {
    return std::random_device()();
}

std::string read_answer(const std::string& path) {
    std::error_code missing;  // reported by the reader
    const auto status = std::filesystem::status(path, missing);
    if (std::filesystem::exists(status) && !std::filesystem::is_regular_file(status)) {
        throw InputError(path + " is not an ordinary file");
    }
    return read_text_file(path, max_answer_bytes);
}

Marks unmarked(const Exercise& exercise, const std::string& why) {
    Marks marks;
    marks.aspects[0] = {.status = Status::failed, .feedback = {why}};
    award_points(marks, exercise.rubric);
    return marks;
}

Marks judge(const Exercise& exercise, const std::string& source, const JudgeOptions& options) {
    const Rubric& rubric = exercise.rubric;
    const Program program(source, name_for(exercise, options), Program::Target::tracer);
    if (!program.build_failure().empty()) {
        return unmarked(exercise, "it does not compile:\n" + program.build_failure());
    }

    Examination examination(rubric, program, options.picture_folder);
    Random seeds(options.seed);
    bool finished = true;
    for (const Extent size : rubric.sizes) {
        finished = finished && examination.run(size, seeds.bits());
    }
    if (finished) {
        examination.run(rubric.measured_size, measured_seed);
    }
    Marks marks{{examination.correct(), examination.safe(), examination.efficient()},
                options.seed,
                examination.printed(),
                true};
    award_points(marks, rubric);
    return marks;
}

GpuResult try_on_gpu(const Exercise& exercise, const std::string& source,
                     const JudgeOptions& options) {
    const Program program(source, name_for(exercise, options), Program::Target::gpu);
    if (!program.build_failure().empty()) {
        return {"nvcc does not compile it:\n" + program.build_failure()};
    }
    // Each run sets up the card anew, so one awkward size has to do.
    GpuResult result;
    for (const Extent size : {exercise.rubric.sizes.back(), exercise.rubric.timed_size}) {
        const Call call = make_call(exercise.rubric, size, options.seed);
        const Outcome outcome = program.run(call);
        if (const std::string fault = fault_in(call, outcome).message; !fault.empty()) {
            return {fmt::format("at size {}: {}", to_string(size), fault)};
        }
        result.median_ms = outcome.median_ms;
    }
    return result;
}

}  // namespace warpbook::exercise
