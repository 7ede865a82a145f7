#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "tools/marker/catalogue.hpp"

namespace warpbook::exercise {

// How far a student is with one exercise.
struct Standing {
    bool started = false;
    bool done = false;       // full marks, and not edited since
    std::string words = {};  // as `list` shows it
};

// The exercises, and the folder that holds a student's answers to them.
class Desk {
public:
    explicit Desk(const std::string& root);

    [[nodiscard]] const std::vector<Exercise>& exercises() const { return catalogue_.exercises; }
    [[nodiscard]] const std::vector<BrokenExercise>& broken() const { return catalogue_.broken; }
    [[nodiscard]] const Exercise& find(const std::string& name) const;

    [[nodiscard]] const std::string& folder() const { return folder_; }
    [[nodiscard]] std::string answer_file(const Exercise& exercise) const;
    [[nodiscard]] std::string picture_folder(const Exercise& exercise) const;

    // Copies the starter unless there is an answer already, and returns whether it did.
    bool provide_answer(const Exercise& exercise) const;  // NOLINT(modernize-use-nodiscard)

    void remove_pictures(const Exercise& exercise) const;

    // In the order of exercises().
    [[nodiscard]] std::vector<Standing> standings() const;

    // The first that is not done, looking onward from `after` and then from the beginning. Null
    // when all are done.
    [[nodiscard]] const Exercise* next_to_do(const Exercise* after = nullptr) const;

private:
    Catalogue catalogue_;
    std::string folder_;
};

// Whether stdout is a terminal that wants colour.
bool use_colour();

// Prints the task and where the answer goes, making the student's copy if need be.
void introduce(const Desk& desk, const Exercise& exercise);

struct Attempt {
    std::string file;
    std::string source;
    std::uint64_t seed = 0;
};

// Marks an attempt, prints the marks, and returns whether they are full. If the file is the
// student's copy, they are recorded.
bool mark_attempt(const Desk& desk, const Exercise& exercise, const Attempt& attempt);

}  // namespace warpbook::exercise
