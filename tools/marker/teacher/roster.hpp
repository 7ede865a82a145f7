#pragma once

#include <string>
#include <vector>

#include "tools/marker/teacher/gradebook.hpp"

namespace warpbook::exercise {

// A learning platform's own gradebook: its list of the class, with a column for us to fill.
class Roster {
public:
    // `column` is the start of that column's heading, or "" where there can be no doubt. Throws
    // InputError if the file names no students, or the column cannot be told.
    Roster(const std::string& path, const std::string& column);

    struct Outcome {
        std::string report;                 // what was filled, and who handed in nothing
        std::vector<std::string> warnings;  // on students who could not be placed
    };

    // Copies each student's total into the column, and their name and ID into the gradebook.
    Outcome fill(Gradebook& gradebook);

    [[nodiscard]] std::string text() const { return sheet_.text(); }

private:
    using Row = Sheet::Row;

    [[nodiscard]] std::string under(const Row& row,
                                    std::initializer_list<const char*> headings) const;
    [[nodiscard]] std::string id_of(const Row& row) const;
    [[nodiscard]] std::string name_of(const Row& row) const;
    [[nodiscard]] bool is_student(const Row& row) const;
    [[nodiscard]] std::size_t choose_column(const std::string& path, const std::string& wanted);
    [[nodiscard]] std::string most_points() const;

    Sheet sheet_;
    std::size_t column_ = 0;
};

}  // namespace warpbook::exercise
