#pragma once

#include <string>
#include <vector>

#include "tools/marker/rubric.hpp"

namespace warpbook::exercise {

// Where a handout keeps the exercises that came from outside the course.
inline constexpr const char* lab_folder = "chapters/99_lab/exercises";

// One folder: chapters/NN_CHAPTER/exercises/NAME, or NAME in a folder of WARPBOOK_EXERCISES.
struct Exercise {
    std::string name;
    std::string chapter;  // without its number; or the folder outside the course
    std::string folder;
    Rubric rubric;  // its `problem` is a name for find_problem()

    bool is_outside = false;                      // the course
    std::vector<std::string> problem_files = {};  // of a problem that is not built into the marker

    [[nodiscard]] std::string task_file() const { return folder + "/task.md"; }
    [[nodiscard]] std::string hints_file() const { return folder + "/hints.md"; }
    [[nodiscard]] std::string starter_file() const { return folder + "/starter.cu"; }

    // A handout lacks these two.
    [[nodiscard]] std::string solution_file() const { return folder + "/solution.cu"; }
    [[nodiscard]] std::string mistakes_file() const { return folder + "/mistakes.json"; }
};

// A folder that cannot be used.
struct BrokenExercise {
    std::string name;   // "" for a whole folder of WARPBOOK_EXERCISES
    std::string cause;  // names the file, and may have several lines

    // "the exercise 'NAME' is broken: CAUSE"
    [[nodiscard]] std::string message() const;
};

struct Catalogue {
    std::vector<Exercise> exercises = {};  // in the order of the course, and then those outside it
    std::vector<BrokenExercise> broken = {};

    // Throws InputError, with the cause if it is broken, and otherwise with the names there are.
    [[nodiscard]] const Exercise& find(const std::string& name) const;

    // As find(), but it also throws if two have this name: marks must not rest on a guess.
    void require_only(const std::string& name) const;

    // The first of that name, or null. An exercise that works has one if a later one took its name.
    [[nodiscard]] const BrokenExercise* find_broken(const std::string& name) const;
};

// The folders that WARPBOOK_EXERCISES names, with colons between them.
std::vector<std::string> outside_folders();

// The exercises under root/chapters and in the folders of WARPBOOK_EXERCISES. It builds any problem
// of their own that has changed. Throws InputError only if there are none at all.
Catalogue survey_exercises(const std::string& root);

// Those that work. Each of the others gets a warning on stderr.
std::vector<Exercise> read_catalogue(const std::string& root);

// Throws InputError, listing the names there are.
const Exercise& find_exercise(const std::vector<Exercise>& catalogue, const std::string& name);

// The text under each "## " heading of hints.md, gentlest first.
std::vector<std::string> read_hints(const Exercise& exercise);

}  // namespace warpbook::exercise
