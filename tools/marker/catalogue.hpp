#pragma once

#include <string>
#include <vector>

#include "tools/marker/rubric.hpp"

namespace warpbook::exercise {

// One folder, chapters/NN_CHAPTER/exercises/NAME.
struct Exercise {
    std::string name;
    std::string chapter;  // without its number
    std::string folder;
    Rubric rubric;

    [[nodiscard]] std::string task_file() const { return folder + "/task.md"; }
    [[nodiscard]] std::string hints_file() const { return folder + "/hints.md"; }
    [[nodiscard]] std::string starter_file() const { return folder + "/starter.cu"; }

    // A handout lacks these two.
    [[nodiscard]] std::string solution_file() const { return folder + "/solution.cu"; }
    [[nodiscard]] std::string mistakes_file() const { return folder + "/mistakes.json"; }
};

// Every exercise under root/chapters, in the order of the course. Throws InputError if a folder
// lacks a file or has a bad rubric, or if two have one name.
std::vector<Exercise> read_catalogue(const std::string& root);

// Throws InputError, listing the names there are.
const Exercise& find_exercise(const std::vector<Exercise>& catalogue, const std::string& name);

// The text under each "## " heading of hints.md, gentlest first.
std::vector<std::string> read_hints(const Exercise& exercise);

}  // namespace warpbook::exercise
