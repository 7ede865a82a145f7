#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tools/marker/catalogue.hpp"
#include "tools/marker/teacher/pile.hpp"

namespace warpbook::exercise {

// All the text about a student is printable.
struct Student {
    std::string key;  // tells this student from the others, in this run and in later ones
    std::string name = {};
    std::string id = {};
    std::string late = {};                            // "yes", "no", or "" if it is not known
    std::vector<std::optional<Answer>> answers = {};  // by exercise
    std::vector<std::string> notes = {};              // on files that were passed over, and why
};

struct Submissions {
    std::vector<const Exercise*> exercises = {};  // those to mark, in the order of the course
    std::vector<Student> students = {};           // by key
    std::vector<std::string> warnings = {};       // printable; on files that are nobody's

    // A file that is no answer to any exercise here, but is in half the class's answers/; or "".
    std::string unknown_answer = {};
};

// Works out who handed in what, in a folder or a zip, by the rules in docs/teaching.md. With no
// `names`, the exercises are those that anybody answered. No link inside is followed.
Submissions find_class(const std::string& path, const std::vector<Exercise>& catalogue,
                       const std::vector<std::string>& names);

// The same, where everything is one student's.
Submissions find_one_student(const std::string& path, const std::vector<Exercise>& catalogue,
                             const std::vector<std::string>& names);

}  // namespace warpbook::exercise
