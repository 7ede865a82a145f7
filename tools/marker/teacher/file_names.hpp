#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tools/marker/catalogue.hpp"

namespace warpbook::exercise {

// What a student's name for an answer says about it.
struct NameMeaning {
    std::string exercise = {};  // "" if it names none
    std::string student = {};   // whose it is if no folder or platform says; "" if it cannot tell
    bool exact = false;         // it is the exercise's name and no more, in any letter case
};

// The name without .cu, or without the .cu.txt that Notepad makes of it. Empty for any other file.
std::optional<std::string> answer_stem(const std::string& name);

// Finds an exercise's name among the words of `stem`, as in "NAME (1)", "NAME_final" and
// "STUDENT_123_NAME". Underscores and spaces may stand for its dashes.
NameMeaning read_file_name(const std::string& stem, const std::vector<Exercise>& catalogue);

}  // namespace warpbook::exercise
