#include "tools/marker/judge.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <mutex>
#include <random>

#include "common/base/error.hpp"
#include "common/base/text.hpp"
#include "common/io/text.hpp"
#include "tools/marker/examination.hpp"
#include "tools/marker/runner.hpp"

namespace warpbook::exercise {
namespace {

using Status = Mark::Status;

std::string name_for(const Exercise& exercise, const JudgeOptions& options) {
    return options.shown_name.empty() ? exercise.name + ".cu" : options.shown_name;
}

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

Input measured_input(const Rubric& rubric) {
    return {rubric.measured_size, fixed_seed, Trial::follow};
}

Call make_call(const Rubric& rubric, const Input& input) {
    Random random(input.seed);
    return find_problem(rubric.problem)(input.size, random);
}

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
    return judge(exercise, Program(source, name_for(exercise, options), Program::Target::tracer),
                 options);
}

Marks judge(const Exercise& exercise, const Program& program, const JudgeOptions& options) {
    if (!program.build_failure().empty()) {
        return unmarked(exercise, "it does not compile:\n" + program.build_failure());
    }
    Marks marks = examine(exercise.rubric, program, options);
    award_points(marks, exercise.rubric);
    return marks;
}

GpuResult try_on_gpu(const Exercise& exercise, const std::string& source,
                     const JudgeOptions& options) {
    const Program program(source, name_for(exercise, options), Program::Target::gpu);
    if (!program.build_failure().empty()) {
        return {"nvcc does not compile it:\n" + program.build_failure()};
    }
    // Programs that shared the card would spoil each other's times.
    static std::mutex card;
    const std::scoped_lock lock(card);
    // Each run sets up the card anew, so one awkward size has to do.
    GpuResult result;
    for (const Extent size : {exercise.rubric.sizes.back(), exercise.rubric.timed_size}) {
        const Call call = make_call(exercise.rubric, {size, options.seed});
        const Outcome outcome = program.run(call);
        if (const std::string fault = fault_in(call, outcome).message; !fault.empty()) {
            return {fmt::format("at size {}: {}", to_string(size), fault)};
        }
        result.median_ms = outcome.median_ms;
    }
    return result;
}

}  // namespace warpbook::exercise
