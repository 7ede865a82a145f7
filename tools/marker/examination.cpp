#include "tools/marker/examination.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "common/base/text.hpp"
#include "tools/marker/goals.hpp"
#include "tools/marker/mismatch.hpp"

namespace warpbook::exercise {
namespace {

using Status = Mark::Status;

constexpr int most_failing_calls = 16;
constexpr std::size_t most_findings_shown = 4;

// Gathers the evidence of one answer's runs.
class Examination {
public:
    Examination(const Rubric& rubric, const Program& program, std::string picture_folder)
        : rubric_(rubric), program_(program), picture_folder_(std::move(picture_folder)) {}

    void run_all(std::uint64_t seed) {
        Random seeds(seed);
        // After a run that broke off, the next would most likely do the same, and as slowly.
        for (const Extent size : rubric_.sizes) {
            run({size, seeds.bits()});
            if (!finished_) return;
        }
        measured_ = run(measured_input(rubric_));
        if (!wrong_.empty()) return;
        if (is_whole_program_) {
            run_without_kernels();
            run_with_failing_calls();
        }
        if (!rubric_.large_size || !wrong_.empty()) return;
        // A good answer gets longer, for a slow laptop's sake. A lazy one should not hold check up.
        const bool is_promising = std::ranges::all_of(rubric_.goals, [&](const Goal& goal) {
            return goal.at_large_size || shortfall(goal, measured_).empty();
        });
        large_ =
            run({*rubric_.large_size, fixed_seed, is_promising ? Trial::long_count : Trial::count});
        if (wrong_.empty() && !too_slow_ && has_small_grid(large_.trace)) {
            const Extent quarter{(large_.size.width + 1) / 2, (large_.size.height + 1) / 2};
            const Outcome launches = program_.run(make_call(rubric_, {quarter}), Trial::skip);
            large_.blocks_at_a_quarter = launches.trace.value_or(Trace{}).totals["blocks"];
        }
    }

    [[nodiscard]] Mark correct() const {
        if (wrong_.empty()) {
            return {.status = Status::passed, .feedback = {"right at sizes" + right_sizes_}};
        }
        Mark mark{.status = Status::failed, .feedback = wrong_};
        if (!right_sizes_.empty() && !wrong_sizes_.empty()) {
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

    [[nodiscard]] Mark efficient() const {
        if (!wrong_.empty()) return {};
        Mark mark{Status::failed};
        for (const Goal& goal : rubric_.goals) {
            if (goal.at_large_size && too_slow_) continue;
            if (std::string missed = shortfall(goal, measured_, large_); !missed.empty()) {
                mark.feedback.push_back(std::move(missed));
            }
        }
        if (too_slow_) {
            mark.feedback.push_back(
                fmt::format("at size {} it is too slow to finish\nShare the work among many blocks "
                            "of whole warps, and look for a loop that does not end at that size.",
                            to_string(large_.size)));
        }
        if (mark.feedback.empty()) {
            return {.status = Status::passed, .feedback = {"every goal is met"}};
        }
        mark.feedback.front().insert(0, "correct, but ");
        return mark;
    }

    [[nodiscard]] const std::string& printed() const { return printed_; }
    [[nodiscard]] const std::optional<Input>& failing() const { return failing_; }

private:
    Measurement run(const Input& input) {
        const Extent size = input.size;
        const Call call = make_call(rubric_, input);
        const Outcome outcome = program_.run(call, input.trial);
        is_whole_program_ = call.is_on_host();
        // An answer that was right so far is only slow, which is the third mark's business.
        too_slow_ =
            outcome.too_slow && (input.trial == Trial::count || input.trial == Trial::long_count);
        if (too_slow_) return {.size = size};

        auto [fault, output] = fault_in(call, outcome);

        // The first wrong size is drawn, or a later one if that was too small to show a pattern.
        if (output && !picture_folder_.empty() && pictured_size_.area() < 100 &&
            write_pictures(call.arguments()[*output], outcome.arrays[*output], picture_folder_)) {
            pictured_size_ = size;
        }
        Trace trace = outcome.trace.value_or(Trace{});
        add_findings(trace.findings, "size " + to_string(size));
        if (!outcome.leak.empty() && places_.insert("leak").second) {
            findings_.push_back(outcome.leak);
        }
        if (fault.empty() && trace.totals.at("launches") == 0) {
            fault = "solve launched no kernel";
        }
        // The answer may have seen the error, and then gone on or exited.
        if (!fault.empty() && fault.find(outcome.failed_call) == fault.npos) {
            fault += "\n" + outcome.failed_call;
        }
        if (wrong_.empty() && (printed_.empty() || !fault.empty())) {
            printed_ = outcome.printed;
        }
        if (!fault.empty() && (wrong_.empty() || !outcome.failure.empty())) {
            wrong_.push_back(fmt::format("at size {}: {}", to_string(size), fault));
        }
        if (!failing_ && (!fault.empty() || !trace.findings.empty())) failing_ = input;
        (fault.empty() ? right_sizes_ : wrong_sizes_).append(" ").append(to_string(size));
        finished_ = outcome.failure.empty();
        return {std::move(trace), size};
    }

    // A whole program has its arrays on the host, where it could work out the result by itself.
    void run_without_kernels() {
        const Call call = make_call(rubric_, measured_input(rubric_));
        if (fault_in(call, program_.run(call, Trial::skip)).message.empty()) {
            wrong_.emplace_back(
                "the result is the same when the kernels do nothing, so the host has worked it "
                "out; that is against the exercise's rule");
        }
    }

    // Its calls fail one by one. It may end in any way that it likes, so long as it notices.
    void run_with_failing_calls() {
        const Call call = make_call(rubric_, {rubric_.sizes.front(), fixed_seed});
        for (int number = 1; number <= most_failing_calls; ++number) {
            const Trace trace = program_.run(call, Trial::count, number).trace.value_or(Trace{});
            if (trace.failed_calls.empty()) return;
            const auto ignored = std::ranges::find(trace.findings, "failed-call", &Finding::kind);
            if (ignored != trace.findings.end()) {
                return add_findings({*ignored}, "a test of your error checks");
            }
        }
    }

    void add_findings(const std::vector<Finding>& findings, const std::string& when) {
        for (const Finding& finding : findings) {
            if (places_.insert(finding.place).second && findings_.size() < most_findings_shown) {
                findings_.push_back(fmt::format("{}: {} ({})\n{}", finding.place, finding.message,
                                                when, finding.fix));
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
    std::optional<Input> failing_;
    bool finished_ = false;
    bool too_slow_ = false;  // at the large size
    bool is_whole_program_ = false;
    Measurement measured_;
    Measurement large_;
    std::set<std::string> places_;
    std::vector<std::string> findings_;
};

}  // namespace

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

Marks examine(const Rubric& rubric, const Program& program, const JudgeOptions& options) {
    Examination examination(rubric, program, options.picture_folder);
    examination.run_all(options.seed);
    return {{examination.correct(), examination.safe(), examination.efficient()},
            options.seed,
            examination.printed(),
            true,
            examination.failing()};
}

}  // namespace warpbook::exercise
