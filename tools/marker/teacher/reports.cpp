#include "tools/marker/teacher/reports.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "tools/marker/teacher/printable.hpp"

namespace warpbook::exercise {

std::string overview(const ClassMarks& result) {
    const std::vector<Student>& students = result.submissions.students;
    std::string text = fmt::format("Marked {} student{} with --seed {}.\n", students.size(),
                                   students.size() == 1 ? "" : "s", result.seed);
    for (std::size_t i = 0; i < result.submissions.exercises.size(); ++i) {
        int handed_in = 0;
        int passed = 0;
        double points = 0;
        for (std::size_t j = 0; j < students.size(); ++j) {
            handed_in += students[j].answers[i] ? 1 : 0;
            passed += result.marks[j][i].passed() ? 1 : 0;
            points += result.marks[j][i].points();
        }
        text += fmt::format("{}: {} handed in, {} with full marks, class mean {:.1f} of {}\n",
                            result.submissions.exercises[i]->name, handed_in, passed,
                            points / static_cast<double>(students.size()),
                            result.marks[0][i].max_points());
    }
    return text;
}

std::string feedback_on(const Marks& marks, std::size_t aspect) {
    const Mark& mark = marks.aspects[aspect];
    std::string text;
    for (const std::string& remark : mark.feedback) text += remark + "\n";
    if (mark.status == Mark::Status::not_judged && text.empty()) {
        text = "Not judged: the answer must be correct first.\n";
    } else if (mark.status == Mark::Status::passed && mark.points < mark.max_points) {
        text += "This passes, but earns its points only when the marks before it pass too.\n";
    }
    return printable_lines(text);
}

std::string circumstances(const ClassMarks& result, const Student& student) {
    std::string text;
    for (const std::string& note : student.notes) text += note + "\n";
    return text + fmt::format("Marked with --seed {}. {}\n", result.seed, result.confinement);
}

std::string summary_text(const ClassMarks& result, const std::string& first_lines,
                         const std::string& earlier) {
    std::string warnings;
    for (const std::string& warning : result.submissions.warnings) warnings += warning + "\n";
    for (const Student& student : result.submissions.students) {
        for (const std::string& note : student.notes) warnings += note + "\n";
    }
    return first_lines + result.confinement + "\n" + (warnings.empty() ? "" : "\n") + warnings +
           (earlier.empty() ? "" : "\n--- The run before ---\n\n") + earlier;
}

std::string feedback_text(const ClassMarks& result, std::size_t student, const std::string& score,
                          const std::string& earlier) {
    // Between the first line and the circumstances, each exercise has a paragraph.
    std::vector<std::string> paragraphs;
    for (std::size_t start = earlier.find("\n\n"); start != earlier.npos;) {
        const std::size_t end = earlier.find("\n\n", start + 1);
        if (end != earlier.npos) paragraphs.push_back(earlier.substr(start + 2, end - start - 1));
        start = end;
    }
    const Student& who = result.submissions.students[student];
    for (std::size_t i = 0; i < result.marks[student].size(); ++i) {
        const Exercise& exercise = *result.submissions.exercises[i];
        const std::string now = printable_lines(describe(exercise, result.marks[student][i]));
        const auto before = std::ranges::find_if(paragraphs, [&](const std::string& text) {
            return text.starts_with(exercise.name + ": ");
        });
        if (before == paragraphs.end()) {
            paragraphs.push_back(now);
        } else if (who.answers[i]) {
            *before = now;
        }
    }
    std::string text = fmt::format("{}: {} points\n", who.key, score);
    for (const std::string& paragraph : paragraphs) text += "\n" + paragraph;
    return text + "\n" + circumstances(result, who);
}

bool is_own_feedback(const std::string& text) {
    return text.find(" points\n\n") + 7 == text.find('\n') &&
           text.find("\nMarked with --seed ") != text.npos;
}

}  // namespace warpbook::exercise
