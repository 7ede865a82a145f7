#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "tools/marker/judge.hpp"
#include "tools/marker/teacher/submissions.hpp"

namespace warpbook::exercise {

struct ClassMarks {
    Submissions submissions;
    std::uint64_t seed = 0;
    bool confined = false;
    std::string confinement = {};                // the same as a sentence
    std::vector<std::vector<Marks>> marks = {};  // by student, then by exercise
};

inline bool earned(const Mark& mark) {
    return mark.status == Mark::Status::passed && mark.points == mark.max_points;
}

// A mark's feedback as printable text. For one that was not judged or earned nothing though it
// passed, it says why.
std::string feedback_on(const Marks& marks, std::size_t aspect);

// The seed, the confinement and the notes on a student's files.
std::string circumstances(const ClassMarks& result, const Student& student);

// A line for the run, and one for each exercise.
std::string overview(const ClassMarks& result);

// Each of these three is given the text that it replaces, and keeps what this run did not mark.
std::string summary_text(const ClassMarks& result, const std::string& first_lines,
                         const std::string& earlier);
std::string feedback_text(const ClassMarks& result, std::size_t student, const std::string& score,
                          const std::string& earlier);
std::string junit_text(const ClassMarks& result, const std::string& earlier);

// Whether those functions wrote this text.
bool is_own_feedback(const std::string& text);
bool is_own_junit(const std::string& text);

// Gradescope's results.json, for a class of one.
void write_results_json(const ClassMarks& result, const std::string& path);

}  // namespace warpbook::exercise
