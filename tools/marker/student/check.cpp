#include "tools/marker/student/desk.hpp"

#include <fmt/core.h>

#include "common/base/error.hpp"
#include "common/base/table.hpp"
#include "common/base/text.hpp"
#include "tools/marker/commands.hpp"
#include "tools/marker/files.hpp"
#include "tools/marker/judge.hpp"
#include "tools/marker/runner.hpp"
#include "tools/marker/student/attempt.hpp"
#include "tools/marker/student/progress.hpp"
#include "tools/marker/teacher/printable.hpp"

namespace warpbook::exercise {
namespace {

void print_gpu_result(const char* whose, const GpuResult& result) {
    fmt::print("  {:14}{}\n", whose,
               result.failure.empty() ? format_figure(result.median_ms) + " ms"
                                      : "not timed: " + result.failure);
    std::fflush(stdout);
}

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

void suggest_next_step(const Desk& desk, const Exercise& exercise, const Marks& marks,
                       bool explained) {
    if (!marks.passed()) {
        fmt::print("\nIf stuck: ./course exercise hint {}\n", exercise.name);
        if (marks.failing) {
            fmt::print("      or: ./course exercise debug {} --seed {}\n", exercise.name,
                       marks.seed);
        } else if (marks.ran && !explained) {
            fmt::print("      or: ./course exercise check {} --explain\n", exercise.name);
        }
    } else if (const Exercise* next = desk.next_to_do(&exercise)) {
        fmt::print("Next: ./course exercise start {}\n", next->name);
    } else {
        fmt::print("You have passed every exercise.\n");
    }
}

Marks mark_program(const Desk& desk, const Exercise& exercise, const Attempt& attempt,
                   const Program& program) {
    desk.remove_pictures(exercise);
    const Marks marks = judge(exercise, program,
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
    if (marks.passed()) {
        fmt::print("\nSee it run: {}\n", command_for("show", desk, exercise, attempt.file));
    }
    return marks;
}

// Where the page goes, or "". A bad place is refused before anything is marked.
std::string page_file(const Desk& desk, const Exercise& exercise, const CheckOptions& options) {
    if (!options.html) return "";
    std::string page = *options.html;
    if (page.empty()) {
        make_folder(desk.folder());
        page = shown_path(fmt::format("{}/{}.html", desk.folder(), exercise.name));
    }
    require_writable(page);
    if (const std::string ending = extension_of(page); ending != ".html" && ending != ".htm") {
        throw InputError("--html writes a page, so '{}' must end in .html", page);
    }
    return page;
}

void explain(const Program& program, const Rubric& rubric, const Input& input, bool prints,
             const std::string& page) {
    const Explanation explanation = program.explain(make_call(rubric, input), input.trial);
    if (explanation.page.empty()) {
        fmt::print("\nThere is no trace to explain: the answer was stopped before it had one.\n");
        return;
    }
    if (prints) {
        fmt::print("\nThe trace at size {}:\n{}", to_string(input.size),
                   printable_lines(explanation.text));
    }
    if (!page.empty()) {
        write_text_file(page, explanation.page);
        fmt::print("\nThe trace at size {}, as a page: {}\n", to_string(input.size), page);
    }
}

}  // namespace

bool mark_attempt(const Desk& desk, const Exercise& exercise, const Attempt& attempt) {
    std::fflush(stdout);
    const Program program(attempt.source, attempt.file, Program::Target::tracer);
    return mark_program(desk, exercise, attempt, program).passed();
}

int check_exercise(const std::string& root, const CheckOptions& options) {
    const Desk desk(root);
    const Exercise& exercise = desk.find(options.name);
    const Attempt attempt = read_attempt(desk, exercise, options.file, options.seed);
    const std::string page = page_file(desk, exercise, options);

    const Program program(attempt.source, attempt.file, Program::Target::tracer);
    const Marks marks = mark_program(desk, exercise, attempt, program);
    if (marks.ran && (options.explain || options.html)) {
        explain(program, exercise.rubric, marks.failing.value_or(measured_input(exercise.rubric)),
                options.explain, page);
    }
    if (is_same_file(attempt.file, desk.answer_file(exercise))) {
        suggest_next_step(desk, exercise, marks, options.explain);
    }
    return marks.passed() ? 0 : 1;
}

}  // namespace warpbook::exercise
