#pragma once

#include <string>
#include <vector>

#include "tools/marker/teacher/reports.hpp"
#include "tools/marker/teacher/sheet.hpp"

namespace warpbook::exercise {

// gradebook.csv, one row a student. It is the record of every run into its folder, so whatever a
// run does not mark stays as it is: other students, other exercises, and the teacher's own columns.
class Gradebook {
public:
    using Row = Sheet::Row;

    // Starts from the file, if there is one. Throws InputError if grade did not write it.
    explicit Gradebook(const std::string& path);

    // Returns a sentence for each earlier mark that this changes.
    std::vector<std::string> enter(const ClassMarks& result,
                                   const std::vector<Exercise>& catalogue);

    [[nodiscard]] std::vector<Row>& rows() { return sheet_.rows; }

    // A student's row, which is made if need be.
    Row& row_of(const std::string& key);

    // Under one of the headings that every gradebook has, such as "total".
    std::string& cell(Row& row, const std::string& heading) const;

    [[nodiscard]] std::string text() const { return sheet_.text(); }

private:
    void add_identity_columns();
    void join_moodle_rows();
    void add_exercise(const std::string& name);
    [[nodiscard]] std::vector<std::string> exercises() const;

    Sheet sheet_;
};

// A student's key, from the name of their row in any release's gradebook.
std::string current_key(const std::string& stored);

}  // namespace warpbook::exercise
