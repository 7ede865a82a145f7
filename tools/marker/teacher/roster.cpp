#include "tools/marker/teacher/roster.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "common/base/error.hpp"
#include "common/io/text.hpp"
#include "tools/marker/teacher/printable.hpp"

namespace warpbook::exercise {
namespace {

constexpr std::string_view blackboard_points = "[Total Pts:";

// "Lab 3 (4821)" in Canvas; "Lab 3 [Total Pts: 10 Score] |4821" in Blackboard; and in Moodle,
// "Grade" or "Assignment: Lab 3 (Real)".
bool is_assignment(const std::string& heading) {
    const std::size_t bracket = heading.rfind(" (");
    const bool numbered =
        bracket != heading.npos && heading.ends_with(')') &&
        heading.find_first_not_of("0123456789", bracket + 2) == heading.size() - 1;
    return numbered || heading.find(blackboard_points) != heading.npos || heading == "Grade" ||
           (heading.ends_with(" (Real)") && heading.find(": ") != heading.npos);
}

// Canvas has a row with this label between the header and the students.
bool holds_points_possible(const Sheet::Row& row) {
    return row[0] == "Points Possible";
}

// A student of the roster, in lower case for comparing.
struct Listed {
    std::size_t row;
    std::string id;
    std::string name;
};

// Every platform's key ends in the student's ID. A username may hold underscores, so of several
// that fit, the longest is meant. Failing that, a name that only one student has will do.
std::optional<std::size_t> find_student(const std::vector<Listed>& students, const std::string& key,
                                        const std::string& name) {
    const std::string lower = lower_case(key);
    const std::string lower_name = name.empty() ? lower : lower_case(name);
    std::optional<std::size_t> by_id;
    std::size_t longest = 0;
    std::vector<std::size_t> by_name;
    for (const Listed& student : students) {
        const std::string& id = student.id;
        if (id.size() > longest &&
            (lower == id || lower.ends_with("_" + id) || lower.ends_with("-" + id))) {
            by_id = student.row;
            longest = id.size();
        }
        if (student.name == lower_name) by_name.push_back(student.row);
    }
    return !by_id && by_name.size() == 1 ? by_name[0] : by_id;
}

}  // namespace

Roster::Roster(const std::string& path, const std::string& column) : sheet_(read_sheet(path)) {
    if (std::ranges::none_of(sheet_.rows, [&](const Row& row) { return is_student(row); })) {
        throw InputError(
            "'{}' lists no students: its first row must have one of the headings ID, Identifier, "
            "Username, Student, Name or Full name",
            printable(path));
    }
    column_ = choose_column(path, column);
}

std::string Roster::under(const Row& row, std::initializer_list<const char*> headings) const {
    for (const char* heading : headings) {
        if (const auto column = sheet_.find(heading)) return printable(row[*column]);
    }
    return "";
}

// The one that the platform also puts into the names of files.
std::string Roster::id_of(const Row& row) const {
    const std::string id = under(row, {"github_username", "Identifier", "ID", "Username"});
    return id.starts_with("Participant ") ? id.substr(id.find(' ') + 1) : id;
}

std::string Roster::name_of(const Row& row) const {
    const std::string whole = under(row, {"Student", "Full name", "Name", "Identifier"});
    const std::string parts =
        under(row, {"First name"}) + " " + under(row, {"Last name", "Surname"});
    return whole.empty() ? std::string(trimmed(parts)) : whole;
}

bool Roster::is_student(const Row& row) const {
    return !holds_points_possible(row) && !(id_of(row) + name_of(row)).empty();
}

std::size_t Roster::choose_column(const std::string& path, const std::string& wanted) {
    std::vector<std::size_t> assignments;
    std::vector<std::size_t> matching;
    std::string headings;
    for (std::size_t i = 0; i < sheet_.header.size(); ++i) {
        const std::string& heading = sheet_.header[i];
        if (!wanted.empty() && lower_case(heading) == lower_case(wanted)) return i;
        if (!is_assignment(heading)) continue;
        assignments.push_back(i);
        headings += "\n  " + printable(heading);
        // The space keeps "Lab 1" from choosing "Lab 10".
        if (lower_case(" " + heading).find(lower_case(" " + wanted + " ")) != heading.npos) {
            matching.push_back(i);
        }
    }
    if (assignments.empty()) {
        sheet_.insert_column(sheet_.header.size(), wanted.empty() ? "Warpbook" : wanted);
        return sheet_.header.size() - 1;
    }
    if (!wanted.empty() && matching.size() == 1) return matching[0];
    // A column with marks in it may be another assignment's. Moodle's Grade is this one's.
    const std::size_t first = assignments[0];
    const bool is_free = std::ranges::none_of(
        sheet_.rows, [&](const Row& row) { return is_student(row) && number_in(row[first]); });
    if (wanted.empty() && assignments.size() == 1 && (is_free || sheet_.header[first] == "Grade")) {
        return first;
    }
    throw InputError("say with --column which one column of '{}' to fill. It has:{}",
                     printable(path), headings);
}

// What the platform says that the assignment is out of, as it is written; or "".
std::string Roster::most_points() const {
    const std::string& heading = sheet_.header[column_];
    if (const std::size_t label = heading.find(blackboard_points); label != heading.npos) {
        const std::string_view rest =
            trimmed(std::string_view(heading).substr(label + blackboard_points.size()));
        return std::string(rest.substr(0, rest.find_first_of(" ]")));
    }
    const auto possible = std::ranges::find_if(sheet_.rows, holds_points_possible);
    return possible != sheet_.rows.end() ? (*possible)[column_]
                                         : under(sheet_.rows[0], {"Maximum Grade"});
}

Roster::Outcome Roster::fill(Gradebook& gradebook) {
    std::vector<Listed> students;
    for (std::size_t i = 0; i < sheet_.rows.size(); ++i) {
        const Row& row = sheet_.rows[i];
        if (is_student(row))
            students.push_back({i, lower_case(id_of(row)), lower_case(name_of(row))});
    }

    Outcome outcome;
    std::map<std::size_t, std::vector<Row*>> claims;
    for (Row& marks : gradebook.rows()) {
        const std::string& key = gradebook.cell(marks, "student");
        if (key.empty()) continue;
        if (const auto place = find_student(students, key, gradebook.cell(marks, "name"))) {
            claims[*place].push_back(&marks);
        } else {
            outcome.warnings.push_back(printable(key) +
                                       " is not in the roster, so their mark is not in import.csv");
        }
    }

    const std::string written_most = most_points();
    const double most = number_in(written_most).value_or(0);
    std::string scaled;
    std::string absent;
    int filled = 0;
    for (std::size_t i = 0; i < sheet_.rows.size(); ++i) {
        Row& row = sheet_.rows[i];
        if (!is_student(row)) continue;
        const std::string who = std::string(trimmed(name_of(row) + " " + id_of(row)));
        if (claims[i].empty()) {
            absent += "  " + who + "\n";
            continue;
        }
        Row& marks = *claims[i][0];
        const std::optional<double> total = number_in(gradebook.cell(marks, "total"));
        if (claims[i].size() > 1 || !total) {
            outcome.warnings.push_back(who +
                                       " has several rows in the gradebook, or no total, so their "
                                       "mark is not in import.csv");
            continue;
        }
        if (!name_of(row).empty()) gradebook.cell(marks, "name") = name_of(row);
        if (!id_of(row).empty()) gradebook.cell(marks, "ID") = id_of(row);
        if (const std::string status = under(row, {"Status"}); status.starts_with("Submitted")) {
            gradebook.cell(marks, "late") = status.find(" late") != status.npos ? "yes" : "no";
        }

        double points = *total;
        if (const double out_of = number_in(gradebook.cell(marks, "out of")).value_or(0);
            most > 0 && out_of > 0 && most != out_of) {
            points = std::round(100 * points * most / out_of) / 100;
            scaled = fmt::format(", scaled from {:g} points to its {:g}", out_of, most);
        }
        row[column_] = fmt::format("{:g}", points);
        if (written_most.find(',') != written_most.npos) {
            std::replace(row[column_].begin(), row[column_].end(), '.', ',');
        }
        ++filled;
    }
    outcome.report =
        fmt::format("import.csv is the roster with {} mark{} in the column '{}'{}.\n{}{}", filled,
                    filled == 1 ? "" : "s", printable(sheet_.header[column_]), scaled,
                    absent.empty() ? "" : "These students handed in nothing:\n", absent);
    return outcome;
}

}  // namespace warpbook::exercise
