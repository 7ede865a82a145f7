#include "tools/marker/teacher/gradebook.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "common/base/error.hpp"
#include "common/base/text.hpp"
#include "tools/marker/files.hpp"
#include "tools/marker/teacher/printable.hpp"

namespace warpbook::exercise {

std::string current_key(const std::string& stored) {
    return stored.substr(0, stored.find("_assignsubmission_"));
}

Gradebook::Gradebook(const std::string& path) {
    const Row own_headings = {"student", "total", "out of", "warnings", "feedback"};
    sheet_ = is_present(path) ? read_sheet(path) : Sheet{',', own_headings};
    for (const std::string& heading : own_headings) {
        if (sheet_.find(heading)) continue;
        throw InputError(
            "'{}' has no column '{}', so it is not a gradebook that grade wrote, and is left "
            "alone; move it, or name another folder with --output",
            printable(path), heading);
    }
    add_identity_columns();
    join_moodle_rows();
}

// A gradebook of the first release lacks these three.
void Gradebook::add_identity_columns() {
    for (const char* heading : {"late", "ID", "name"}) {
        if (!sheet_.find(heading))
            sheet_.insert_column(sheet_.find("student").value_or(0) + 1, heading);
    }
}

// It also has a row for each of a Moodle student's folders, and only the first of them has marks.
void Gradebook::join_moodle_rows() {
    std::vector<Row> stored = std::move(sheet_.rows);
    sheet_.rows.clear();
    for (Row& row : stored) {
        const std::string key = current_key(cell(row, "student"));
        const bool is_second =
            std::ranges::any_of(rows(), [&](Row& other) { return cell(other, "student") == key; });
        if (is_second && key != cell(row, "student") && cell(row, "total") == "0") continue;
        if (!is_second) cell(row, "student") = key;
        rows().push_back(row);
    }
}

std::string& Gradebook::cell(Row& row, const std::string& heading) const {
    return row.at(sheet_.find(heading).value_or(row.size()));
}

Gradebook::Row& Gradebook::row_of(const std::string& key) {
    for (Row& row : rows()) {
        if (cell(row, "student") == key) return row;
    }
    Row& row = rows().emplace_back(sheet_.header.size());
    cell(row, "student") = key;
    return row;
}

std::vector<std::string> Gradebook::exercises() const {
    std::vector<std::string> names;
    for (const std::string& heading : sheet_.header) {
        if (sheet_.find(heading + " " + aspect_names[0])) names.push_back(heading);
    }
    return names;
}

void Gradebook::add_exercise(const std::string& name) {
    Row headings;
    for (const char* aspect : aspect_names) headings.push_back(name + " " + aspect);
    headings.push_back(name);
    for (const std::string& heading : headings) {
        if (!sheet_.find(heading)) sheet_.insert_column(sheet_.find("total").value_or(0), heading);
    }
}

std::vector<std::string> Gradebook::enter(const ClassMarks& result,
                                          const std::vector<Exercise>& catalogue) {
    // The sum so far stands in for an exercise that the course no longer has.
    double out_of = rows().empty() ? 0 : number_in(cell(rows()[0], "out of")).value_or(0);
    const std::vector<const Exercise*>& marked = result.submissions.exercises;
    for (const Exercise* exercise : marked) {
        if (!sheet_.find(exercise->name)) out_of += exercise->rubric.max_points();
        add_exercise(exercise->name);
    }
    const std::vector<std::string> all = exercises();
    std::vector<int> known;
    for (const Exercise& exercise : catalogue) {
        if (contains(all, exercise.name)) known.push_back(exercise.rubric.max_points());
    }
    if (known.size() == all.size()) out_of = std::accumulate(known.begin(), known.end(), 0);

    std::vector<std::string> changes;
    for (std::size_t s = 0; s < result.marks.size(); ++s) {
        const Student& student = result.submissions.students[s];
        Row& row = row_of(student.key);
        if (cell(row, "name").empty()) cell(row, "name") = student.name;
        if (cell(row, "ID").empty()) cell(row, "ID") = student.id;
        if (!student.late.empty()) cell(row, "late") = student.late;
        cell(row, "warnings") = std::to_string(student.notes.size());
        for (std::size_t e = 0; e < marked.size(); ++e) {
            const std::string& name = marked[e]->name;
            const Marks& marks = result.marks[s][e];
            const std::string before = cell(row, name);
            if (!before.empty() && !student.answers[e]) continue;  // it was handed in earlier
            for (std::size_t aspect = 0; aspect < aspect_names.size(); ++aspect) {
                cell(row, name + " " + aspect_names[aspect]) =
                    std::to_string(marks.aspects[aspect].points);
            }
            cell(row, name) = std::to_string(marks.points());
            if (!before.empty() && before != cell(row, name)) {
                changes.push_back(fmt::format("{}: the mark for {} changes from {} to {}",
                                              student.key, name, printable(before),
                                              marks.points()));
            }
        }
        double total = 0;
        for (const std::string& name : all) total += number_in(cell(row, name)).value_or(0);
        cell(row, "total") = fmt::format("{:g}", total);
    }
    for (Row& row : rows()) {
        if (!cell(row, "student").empty()) cell(row, "out of") = fmt::format("{:g}", out_of);
    }
    return changes;
}

}  // namespace warpbook::exercise
