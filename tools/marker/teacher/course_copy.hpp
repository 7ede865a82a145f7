#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "tools/marker/catalogue.hpp"

namespace warpbook::exercise {

// The named exercises, or all that work if none is named. Throws InputError for a name that is
// unknown, or a broken exercise's.
std::vector<Exercise> choose_exercises(const std::string& root,
                                       const std::vector<std::string>& names);

enum class CopyFor {
    students,  // the whole course
    marking    // what builds warpbook-exercise
};

// Each file's path in a copy of the course, and where the file is now.
using CourseFiles = std::map<std::filesystem::path, std::filesystem::path>;

// The exercise's folder in a copy.
std::filesystem::path place_of(const Exercise& exercise);

// The course's files, with only these exercises and no solution. Files are chosen by a list of what
// a course has, not of what it has not, so that a teacher's own files stay behind.
CourseFiles choose_files(const std::string& root, const std::vector<Exercise>& exercises,
                         CopyFor purpose);

void copy_files(const CourseFiles& files, const std::filesystem::path& destination);

}  // namespace warpbook::exercise
