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

// A new hidden folder in `parent`, removed with all that is still in it.
class StagingFolder {
public:
    // Throws InputError if it cannot be made.
    explicit StagingFolder(const std::string& parent);
    ~StagingFolder();
    StagingFolder(const StagingFolder&) = delete;
    StagingFolder& operator=(const StagingFolder&) = delete;

    [[nodiscard]] const std::string& path() const { return path_; }

private:
    std::string path_;
};

}  // namespace warpbook::exercise
