// The commands that mark nothing: list, start, hint and reset.

#include <fmt/core.h>

#include <algorithm>

#include "common/base/text.hpp"
#include "tools/marker/commands.hpp"
#include "tools/marker/files.hpp"
#include "tools/marker/student/desk.hpp"
#include "tools/marker/student/progress.hpp"
#include "tools/marker/teacher/printable.hpp"

namespace warpbook::exercise {
namespace {

std::string painted(const Standing& standing) {
    if (!standing.started || !use_colour()) return standing.words;
    return fmt::format("\033[{}m{}\033[0m", standing.done ? 32 : 33, standing.words);
}

}  // namespace

int list_exercises(const std::string& root) {
    const Desk desk(root);
    const std::vector<Exercise>& exercises = desk.exercises();
    const std::vector<Standing> standings = desk.standings();
    std::size_t name_width = 0;
    std::size_t title_width = 0;
    for (const Exercise& exercise : exercises) {
        name_width = std::max(name_width, exercise.name.size());
        title_width = std::max(title_width, exercise.rubric.title.size());
    }

    int done = 0;
    std::string next;
    for (std::size_t i = 0; i < exercises.size(); ++i) {
        const Exercise& exercise = exercises[i];
        if (i == 0 || exercise.chapter != exercises[i - 1].chapter) {
            fmt::print("{}\n", exercise.chapter);
        }
        fmt::print("  {:{}}  {:5}  {:{}}  {}\n", exercise.name, name_width, exercise.rubric.kind,
                   exercise.rubric.title, title_width, painted(standings[i]));
        if (standings[i].done) {
            ++done;
        } else if (next.empty()) {
            next = fmt::format(" Next: ./course exercise {} {}",
                               standings[i].started ? "check" : "start", exercise.name);
        }
    }
    if (!desk.broken().empty()) fmt::print("\nThese are broken, and cannot be used:\n");
    for (const BrokenExercise& broken : desk.broken()) {
        std::string text = broken.name.empty() ? broken.cause : broken.name + ": " + broken.cause;
        replace_all(text, "\n", "\n    ");
        fmt::print("  {}\n", printable_lines(text));
    }
    fmt::print("\n{} of {} passed.{}\n", done, exercises.size(), next);
    return 0;
}

int start_exercise(const std::string& root, const std::string& name) {
    const Desk desk(root);
    introduce(desk, desk.find(name));
    fmt::print("To mark it: ./course exercise check {0}\nIf stuck:   ./course exercise hint {0}\n",
               name);
    return 0;
}

int give_hint(const std::string& root, const std::string& name) {
    const Desk desk(root);
    const std::vector<std::string> hints = read_hints(desk.find(name));
    const int count = static_cast<int>(hints.size());
    const int before = std::clamp(read_progress(desk.folder())[name].hints_shown, 0, count);
    const int shown = std::min(before + 1, count);
    for (int i = 0; i < shown; ++i) fmt::print("Hint {} of {}\n{}\n\n", i + 1, count, hints[i]);
    fmt::print("{}\n", shown < count ? "Ask again for the next one." : "There are no more hints.");
    record_hints(desk.folder(), name, shown);
    return 0;
}

int reset_exercise(const std::string& root, const std::string& name) {
    const Desk desk(root);
    const Exercise& exercise = desk.find(name);
    const std::string answer = desk.answer_file(exercise);
    if (is_present(answer)) {
        fmt::print("Your old answer is kept as {}\n",
                   shown_path(set_aside(answer, desk.folder() + "/old")));
    }
    desk.provide_answer(exercise);
    desk.remove_pictures(exercise);
    forget_check(desk.folder(), name);
    fmt::print("{} is a fresh copy of the starter.\n", answer);
    return 0;
}

}  // namespace warpbook::exercise
