#include <fmt/core.h>

#include <algorithm>

#include "common/base/text.hpp"
#include "tools/marker/commands.hpp"
#include "tools/marker/judge.hpp"
#include "tools/marker/mismatch.hpp"
#include "tools/marker/runner/debugger.hpp"
#include "tools/marker/student/attempt.hpp"
#include "tools/marker/teacher/printable.hpp"

namespace warpbook::exercise {
namespace {

// The index of the first byte of the first element that is not as it should be.
std::size_t first_wrong_byte(const Argument& argument, const std::vector<std::uint8_t>& actual) {
    if (argument.role == Argument::Role::input) {
        return std::ranges::mismatch(actual, argument.given).in1 - actual.begin();
    }
    std::size_t index = 0;
    while (!Comparison{argument, actual}.wrong(index)) ++index;
    return index * argument.element_bytes;
}

// A cause comes before its effects: a finding, and only then a wrong value.
Suspect suspect_in(const Call& call, const Outcome& outcome, const std::string& file) {
    const Trace trace = outcome.trace.value_or(Trace{});
    if (!trace.findings.empty()) {
        const Finding& first = trace.findings.front();
        return {.fault = first.place + ": " + first.message, .line = first.line};
    }
    if (outcome.host_work.starts_with(file + ":")) {
        return {.fault = outcome.host_work, .line = std::atoi(&outcome.host_work[file.size() + 1])};
    }
    if (!trace.failed_calls.empty()) {
        return {.fault = outcome.failed_call, .line = trace.failed_calls.front().line};
    }
    if (!outcome.failure.empty()) {
        return {.fault = outcome.failure,
                .crashes = outcome.failure.starts_with("the answer crashed")};
    }
    for (std::size_t i = 0; i < call.arguments().size(); ++i) {
        const Argument& argument = call.arguments()[i];
        if (std::string fault = first_mismatch(argument, outcome.arrays[i]); !fault.empty()) {
            return {.fault = std::move(fault),
                    .argument = static_cast<int>(i),
                    .offset = static_cast<int>(first_wrong_byte(argument, outcome.arrays[i])),
                    .bytes = argument.role == Argument::Role::input
                                 ? 1
                                 : static_cast<int>(argument.element_bytes),
                    .kernel = trace.first_kernel};
        }
    }
    if (!outcome.leak.empty()) return {.fault = outcome.leak};
    return {.fault = "the output is right, and the trace has no finding",
            .kernel = trace.first_kernel};
}

}  // namespace

int debug_answer(const std::string& root, const CheckOptions& options) {
    const Desk desk(root);
    const Exercise& exercise = desk.find(options.name);
    const Attempt attempt = read_attempt(desk, exercise, options.file, options.seed);
    const Program program(attempt.source, attempt.file, Program::Target::tracer);
    const Marks marks = judge(exercise, program, {.seed = attempt.seed});
    // With no failing input to go to, only the marks can say what is amiss.
    if (!marks.failing && !marks.passed())
        fmt::print("{}\n", describe(exercise, marks, use_colour()));
    if (!marks.ran) return 1;
    const Input input = marks.failing.value_or(measured_input(exercise.rubric));
    const Call call = make_call(exercise.rubric, input);
    const Suspect suspect = suspect_in(call, program.run(call, input.trial), attempt.file);
    fmt::print("At size {} (--seed {}):\n{}\n\n", to_string(input.size), attempt.seed,
               printable_lines(suspect.fault));
    std::fflush(stdout);
    return run_in_gdb(attempt.source, attempt.file, call, suspect);
}

}  // namespace warpbook::exercise
