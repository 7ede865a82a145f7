#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <mutex>

#include "common/base/error.hpp"
#include "common/base/parallel.hpp"
#include "common/io/output_file.hpp"
#include "common/io/progress.hpp"
#include "tools/marker/commands.hpp"
#include "tools/marker/files.hpp"
#include "tools/marker/runner.hpp"
#include "tools/marker/teacher/printable.hpp"
#include "tools/marker/teacher/results_folder.hpp"

namespace warpbook::exercise {
namespace {

// Throws only if the marker is at fault.
Marks mark_answer(const Exercise& exercise, const Answer& answer, std::uint64_t seed) {
    return answer.error.empty()
               ? judge(exercise, answer.text, {.seed = seed, .shown_name = exercise.name + ".cu"})
               : unmarked(exercise, answer.error);
}

// Why an exercise that was handed in cannot be marked, by its name.
using Unmarkable = std::map<std::string, std::string>;

// The broken exercises are here by name, so that an answer to one is not taken for another's.
std::vector<Exercise> with_broken_names(const Catalogue& catalogue, const GradeOptions& options) {
    for (const std::string& name : options.names) catalogue.require_only(name);
    std::vector<Exercise> all = catalogue.exercises;
    for (const BrokenExercise& broken : catalogue.broken) {
        if (broken.name.empty() && options.names.empty()) throw InputError(broken.message());
        if (!broken.name.empty() && std::ranges::count(all, broken.name, &Exercise::name) == 0) {
            all.push_back({broken.name, "", "", {}});
        }
    }
    return all;
}

// Zeros would blame the class, so these exercises get no marks at all. A platform would take the
// total of the others for the whole, so it gets nothing.
void leave_out(const Unmarkable& unmarkable, ClassMarks& result, const GradeOptions& options) {
    Submissions& submissions = result.submissions;
    for (std::size_t e = submissions.exercises.size(); e-- > 0;) {
        const auto found = unmarkable.find(submissions.exercises[e]->name);
        if (found == unmarkable.end()) continue;
        if (submissions.exercises.size() == 1 || !options.roster.empty() ||
            !options.results_json.empty()) {
            throw InputError("no marks were written: " + printable_lines(found->second));
        }
        const auto erase = [e](auto& items) {
            items.erase(items.begin() + static_cast<std::ptrdiff_t>(e));
        };
        erase(submissions.exercises);
        for (std::vector<Marks>& marks : result.marks) erase(marks);
        for (Student& student : submissions.students) {
            if (const std::optional<Answer>& answer = student.answers[e]) {
                student.notes.push_back(passed_over(answer->path, "its exercise is broken"));
            }
            erase(student.answers);
        }
        submissions.warnings.push_back(
            printable(found->second.substr(0, found->second.find(":\n"))) +
            "; no total counts it, until you mend it and grade again");
    }
}

// Returns the exercises on which the marker failed, and that no answer shows to work.
Unmarkable mark_all(ClassMarks& result, int jobs) {
    struct Task {
        Student* student;
        const Exercise* exercise;
        const Answer* answer;
        Marks* marks;
    };
    const std::vector<const Exercise*>& exercises = result.submissions.exercises;
    std::vector<Student>& students = result.submissions.students;
    result.marks.assign(students.size(), std::vector<Marks>(exercises.size()));
    std::vector<Task> tasks;
    for (std::size_t s = 0; s < students.size(); ++s) {
        for (std::size_t e = 0; e < exercises.size(); ++e) {
            if (const std::optional<Answer>& answer = students[s].answers[e]) {
                tasks.push_back({&students[s], exercises[e], &*answer, &result.marks[s][e]});
                if (!answer->error.empty()) students[s].notes.push_back(answer->error);
            } else {
                result.marks[s][e] =
                    unmarked(*exercises[e], "no " + exercises[e]->name + ".cu was handed in");
            }
        }
    }

    Progress progress("marking", tasks.size());
    std::mutex mutex;  // guards the progress bar, the students' notes and these three
    std::size_t done = 0;
    std::vector<std::string> faults;
    Unmarkable unmarkable;
    share_out(tasks.size(), jobs, [&](std::size_t i) {
        const Task& task = tasks[i];
        const Exercise& exercise = *task.exercise;
        try {
            *task.marks = mark_answer(exercise, *task.answer, result.seed);
        } catch (const std::exception& error) {
            const std::string why = printable(
                fmt::format("the marker failed on '{}': {}", task.answer->path, error.what()));
            *task.marks = unmarked(exercise, why);
            const std::scoped_lock lock(mutex);
            task.student->notes.push_back(why);
            faults.push_back(why);
            unmarkable.emplace(exercise.name, why);
        }
        const std::scoped_lock lock(mutex);
        progress.advance(++done);
    });
    // A gradebook of zeros would blame the class for a broken machine.
    if (!tasks.empty() && faults.size() == tasks.size()) {
        throw Failure("nothing could be marked; " + faults[0]);
    }
    for (const Task& task : tasks) {
        if (task.marks->of(Aspect::correct).status == Mark::Status::passed) {
            unmarkable.erase(task.exercise->name);
        }
    }
    return unmarkable;
}

void require_confinement() {
    if (const Confinement& sandbox = confinement(); !sandbox.sandboxed && !sandbox.declined) {
        throw Failure(
            "submissions cannot be confined here, so none was run: {}. Unconfined, an answer could "
            "include a solution, or read and change your files. If you trust them all, or this "
            "machine holds nothing to lose, set WARPBOOK_SANDBOX=off.",
            printable(sandbox.reason));
    }
}

ClassMarks mark_class(Submissions submissions, const Catalogue& catalogue,
                      const GradeOptions& options) {
    const Confinement& sandbox = confinement();
    ClassMarks result{std::move(submissions), options.seed ? *options.seed : fresh_seed(),
                      sandbox.sandboxed};
    result.confinement =
        sandbox.sandboxed
            ? "Submissions were confined: no network, and no view of solutions or of each other."
            : fmt::format(
                  "Submissions were NOT confined, and could use the network and the "
                  "marker's files: {}",
                  printable(sandbox.reason));
    if (!sandbox.sandboxed) {
        // Said first too, while there is time to press Ctrl-C.
        fmt::print(stderr, "warning: submissions will NOT be confined: {}\n", sandbox.reason);
    }
    Unmarkable broken;
    for (const BrokenExercise& one : catalogue.broken) broken.emplace(one.name, one.message());
    leave_out(broken, result, options);
    leave_out(mark_all(result, options.jobs > 0 ? options.jobs : usable_cores()), result, options);
    return result;
}

// All of them are in summary.txt, so one untidy student need not fill the screen.
void print_warnings(const Submissions& submissions) {
    constexpr std::size_t most_for_a_student = 5;
    for (const std::string& warning : submissions.warnings) {
        fmt::print(stderr, "warning: {}\n", warning);
    }
    for (const Student& student : submissions.students) {
        const std::size_t shown = std::min(student.notes.size(), most_for_a_student);
        for (std::size_t i = 0; i < shown; ++i) {
            fmt::print(stderr, "warning: {}\n", student.notes[student.notes.size() - 1 - i]);
        }
        if (shown < student.notes.size()) {
            fmt::print(stderr, "warning: the results name {} more files of {}\n",
                       student.notes.size() - shown, student.key);
        }
    }
}

}  // namespace

int grade(const std::string& root, const GradeOptions& options) {
    const Catalogue catalogue = survey_exercises(root);
    const std::vector<Exercise> known = with_broken_names(catalogue, options);
    if (!options.results_json.empty()) {
        Submissions one = find_one_student(options.submissions, known, options.names);
        require_writable(options.results_json);
        require_confinement();
        const ClassMarks result = mark_class(std::move(one), catalogue, options);
        write_results_json(result, options.results_json);
        print_warnings(result.submissions);
        fmt::print(stderr, "{}\n", result.confinement);
        return 0;
    }

    Submissions submissions = find_class(options.submissions, known, options.names);
    if (submissions.students.empty() || submissions.exercises.empty()) {
        print_warnings(submissions);
        throw InputError(fmt::format(
            submissions.students.empty()
                ? fmt::runtime("'{}' holds no submissions; it needs STUDENT/NAME.cu or STUDENT.cu")
                : fmt::runtime("no file in '{}' is named after an exercise; say which to mark with "
                               "--exercise NAME"),
            printable(options.submissions)));
    }
    if (!submissions.unknown_answer.empty()) {
        const std::string doubt = fmt::format(
            "half the class or more handed in '{}', and there is no such exercise here. If it is a "
            "private one, set WARPBOOK_EXERCISES. To mark only the others, name them with "
            "--exercise",
            submissions.unknown_answer);
        // A platform would take the total of the others for the whole.
        if (!options.roster.empty()) throw InputError("no marks were written: " + doubt);
        submissions.warnings.push_back(doubt);
    }
    require_confinement();
    ResultsFolder folder(options);
    const std::size_t handed_in = submissions.exercises.size();
    ClassMarks result = mark_class(std::move(submissions), catalogue, options);
    const std::string told = folder.write(result, catalogue.exercises);
    print_warnings(result.submissions);
    fmt::print(stderr, "{}\n", result.confinement);
    fmt::print("{}The results are in {}\n", told, printable(folder.path()));
    if (result.submissions.exercises.size() == handed_in) return 0;
    warn("the marks are not complete: a broken exercise was left out, as a warning above says");
    return 2;
}

}  // namespace warpbook::exercise
