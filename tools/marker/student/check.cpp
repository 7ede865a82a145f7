#include "tools/marker/student/desk.hpp"

#include <fmt/core.h>

#include "common/base/table.hpp"
#include "common/base/text.hpp"
#include "tools/marker/commands.hpp"
#include "tools/marker/files.hpp"
#include "tools/marker/judge.hpp"
#include "tools/marker/runner.hpp"
#include "tools/marker/student/progress.hpp"

namespace warpbook::exercise {
namespace {

void print_gpu_result(const char* whose, const GpuResult& result) {
    fmt::print("  {:14}{}\n", whose,
               result.failure.empty() ? format_figure(result.median_ms) + " ms"
                                      : "not timed: " + result.failure);
    std::fflush(stdout);
}

// One after the other: two programs that share the card would spoil each other's times.
void compare_on_gpu(const Exercise& exercise, const Attempt& attempt, const Marks& marks) {
    if (marks.of(Aspect::correct).status != Mark::Status::passed ||
        marks.of(Aspect::safe).status != Mark::Status::passed) {
        fmt::print("\nThe GPU will time this answer once it is correct and safe.\n");
        return;
    }
    fmt::print("\nOn the GPU, at size {} (median; no part of the mark):\n",
               to_string(exercise.rubric.timed_size));
    std::fflush(stdout);
    print_gpu_result("your answer", try_on_gpu(exercise, attempt.source,
                                               {.seed = attempt.seed, .shown_name = attempt.file}));
    if (!is_present(exercise.solution_file())) {
        fmt::print("  This copy of the course has no solution to compare it with.\n");
        return;
    }
    print_gpu_result("the solution",
                     try_on_gpu(exercise, read_answer(exercise.solution_file()),
                                {.seed = attempt.seed, .shown_name = "solution.cu"}));
}

void suggest_next_step(const Desk& desk, const Exercise& exercise, bool passed) {
    if (!passed) {
        fmt::print("\nIf stuck: ./course exercise hint {}\n", exercise.name);
    } else if (const Exercise* next = desk.next_to_do(&exercise)) {
        fmt::print("\nNext: ./course exercise start {}\n", next->name);
    } else {
        fmt::print("\nYou have passed every exercise.\n");
    }
}

}  // namespace

bool mark_attempt(const Desk& desk, const Exercise& exercise, const Attempt& attempt) {
    std::fflush(stdout);
    desk.remove_pictures(exercise);
    const Marks marks = judge(exercise, attempt.source,
                              {.seed = attempt.seed,
                               .shown_name = attempt.file,
                               .picture_folder = desk.picture_folder(exercise)});
    fmt::print("{}", describe(exercise, marks, use_colour()));
    if (is_same_file(attempt.file, desk.answer_file(exercise))) {
        record_check(
            desk.folder(), exercise.name,
            {marks.points(), marks.max_points(), marks.passed(), fingerprint_of(attempt.source)});
    }
    if (!gpu_compiler().empty()) compare_on_gpu(exercise, attempt, marks);
    return marks.passed();
}

int check_exercise(const std::string& root, const CheckOptions& options) {
    const Desk desk(root);
    const Exercise& exercise = desk.find(options.name);
    const std::string copy = desk.answer_file(exercise);
    if (options.file.empty() && desk.provide_answer(exercise)) {
        fmt::print("Edit your copy of the starter: {}\nThe task: {}\n\n", copy,
                   shown_path(exercise.task_file()));
    }
    const std::string file = options.file.empty() ? copy : options.file;
    const Attempt attempt{file, read_answer(file), options.seed.value_or(fresh_seed())};

    const bool passed = mark_attempt(desk, exercise, attempt);
    if (is_same_file(file, copy)) suggest_next_step(desk, exercise, passed);
    return passed ? 0 : 1;
}

}  // namespace warpbook::exercise
