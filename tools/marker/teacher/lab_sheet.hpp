#pragma once

#include <string>
#include <vector>

#include "tools/marker/teacher/course_copy.hpp"

namespace warpbook::exercise {

// A handout's README.md: the tasks, how to start, and what to hand in. There must be an exercise.
std::string lab_sheet(const std::vector<Exercise>& exercises, const CourseFiles& files);

}  // namespace warpbook::exercise
