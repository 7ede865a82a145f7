#pragma once

#include <string>
#include <vector>

#include "tools/marker/catalogue.hpp"

namespace warpbook::exercise {

// The named exercises, or all if none is named. Throws InputError for an unknown name.
std::vector<Exercise> choose_exercises(const std::string& root,
                                       const std::vector<std::string>& names);

enum class CopyFor {
    students,  // the whole course
    marking    // what builds warpbook-exercise
};

// Copies the course's files, with only these exercises and no solution. Files are chosen by a list
// of what a course has, not of what it has not, so that a teacher's own files stay behind.
void copy_course(const std::string& root, const std::vector<Exercise>& exercises, CopyFor purpose,
                 const std::string& destination);

}  // namespace warpbook::exercise
