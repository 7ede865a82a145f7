#include "common/io/output_file.hpp"
#include "tools/marker/teacher/reports.hpp"
#include "tools/shared/json.hpp"

namespace warpbook::exercise {

void write_results_json(const ClassMarks& result, const std::string& path) {
    std::vector<Json> tests;
    int score = 0;
    for (std::size_t i = 0; i < result.marks[0].size(); ++i) {
        const Marks& marks = result.marks[0][i];
        score += marks.points();
        for (std::size_t aspect = 0; aspect < aspect_names.size(); ++aspect) {
            const Mark& mark = marks.aspects[aspect];
            const std::string name =
                result.submissions.exercises[i]->name + ": " + aspect_names[aspect];
            tests.push_back(Json::object({{"name", name},
                                          {"score", mark.points},
                                          {"max_score", mark.max_points},
                                          {"status", earned(mark) ? "passed" : "failed"},
                                          {"visibility", "visible"},
                                          {"output", feedback_on(marks, aspect)}}));
        }
    }
    std::string output = tests.empty() ? "No file is named after an exercise, as NAME.cu.\n" : "";
    output += circumstances(result, result.submissions.students[0]);

    Json file = Json::object({{"score", score}, {"output", output}, {"tests", Json::list(tests)}});
    // Feedback quotes the student, so Gradescope is told not to read it as HTML.
    for (const char* key : {"output_format", "test_output_format", "test_name_format"}) {
        file.set(key, "text");
    }
    write_text_file(path, file.written());
}

}  // namespace warpbook::exercise
