#pragma once

#include <filesystem>

#include "tools/marker/teacher/course_copy.hpp"

namespace warpbook::exercise {

// Fits the Markdown of a fresh copy to what the copy holds. The decks lose their speaker notes. A
// link to a file that has moved follows it, and one to a file that stayed behind becomes its words.
void fit_pages(const CourseFiles& files, const std::filesystem::path& copy);

}  // namespace warpbook::exercise
