#include <fmt/core.h>

#include "common/io/json.hpp"
#include "common/io/output_file.hpp"
#include "tools/marker/teacher/reports.hpp"

namespace warpbook::exercise {

void write_results_json(const ClassMarks& result, const std::string& path) {
    std::string tests;
    int score = 0;
    for (std::size_t i = 0; i < result.marks[0].size(); ++i) {
        const Marks& marks = result.marks[0][i];
        score += marks.points();
        for (std::size_t aspect = 0; aspect < aspect_names.size(); ++aspect) {
            const Mark& mark = marks.aspects[aspect];
            tests += tests.empty() ? "\n" : ",\n";
            tests += fmt::format(
                R"(  {{"name": {}, "score": {}, "max_score": {}, "status": "{}", )"
                R"("visibility": "visible", "output": {}}})",
                json_string(result.submissions.exercises[i]->name + ": " + aspect_names[aspect]),
                mark.points, mark.max_points, earned(mark) ? "passed" : "failed",
                json_string(feedback_on(marks, aspect)));
        }
    }
    std::string output = tests.empty() ? "No file is named after an exercise, as NAME.cu.\n" : "";
    output += circumstances(result, result.submissions.students[0]);

    // Feedback quotes the student, so Gradescope is told not to read it as HTML.
    write_text_file(path, fmt::format(R"({{"score": {}, "output": {},
 "output_format": "text", "test_output_format": "text", "test_name_format": "text",
 "tests": [{}]}}
)",
                                      score, json_string(output), tests));
}

}  // namespace warpbook::exercise
