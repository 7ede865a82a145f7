#include "tools/marker/teacher/results_folder.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <set>

#include "common/base/error.hpp"
#include "common/io/output_file.hpp"
#include "common/io/text.hpp"
#include "common/io/utf8.hpp"
#include "tools/marker/files.hpp"
#include "tools/marker/teacher/printable.hpp"

namespace warpbook::exercise {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_report_bytes = 256 << 20;
constexpr const char* marker_text = "Grading passes over this folder.\n";
constexpr const char* wrote_import = "It wrote import.csv.\n";

[[noreturn]] void refuse(const std::string& folder, const std::string& cause) {
    throw InputError("cannot put the results in '{}': {}; name another folder with --output",
                     printable(folder), cause);
}

std::string choose_folder(const GradeOptions& options) {
    const fs::path submissions = fs::canonical(options.submissions);
    std::string folder = options.results;
    if (folder.empty()) {
        fs::path stem = submissions;
        folder = (fs::is_directory(stem) ? stem : stem.replace_extension()).string() + "-results";
    }
    std::error_code error;
    const fs::path real = fs::weakly_canonical(fs::absolute(folder) / "", error);
    const fs::path inner = (real / "feedback").lexically_relative(submissions).parent_path();
    if (!error && (inner.empty() || *inner.begin() != "..")) {
        const bool used = fs::exists(real, error) && !fs::is_empty(real, error) &&
                          !fs::exists(real / results_marker, error);
        if (inner.empty() || inner.has_parent_path() || used) {
            refuse(folder, "they would be mixed with the submissions");
        }
    }
    return folder;
}

std::optional<Roster> read_roster(const GradeOptions& options) {
    if (options.roster.empty()) return std::nullopt;
    return Roster(options.roster, options.column);
}

// A name that any file system takes.
std::string file_stem(std::string_view student) {
    constexpr std::size_t max_bytes = 200;
    std::string stem;
    while (!student.empty() && stem.size() < max_bytes) {
        const std::string_view letter = take_letter(student).bytes;
        const std::string_view barred = stem.empty() ? R"(/\:*?"<>|.-)" : R"(/\:*?"<>|)";
        stem += barred.find(letter) == barred.npos ? letter : "_";
    }
    return stem;
}

}  // namespace

ResultsFolder::ResultsFolder(const GradeOptions& options)
    : path_(choose_folder(options)),
      roster_(read_roster(options)),
      gradebook_(path_ + "/gradebook.csv") {
    if (roster_ && is_same_file(options.roster, path_ + "/gradebook.csv")) {
        refuse(path_, "its gradebook.csv is also the roster");
    }
    require_own("summary.txt", earlier("summary.txt").starts_with("Marked "));
    require_own("junit.xml", is_own_junit(earlier("junit.xml")));
    if (roster_) require_own("import.csv", earlier(results_marker).ends_with(wrote_import));

    std::error_code error;
    fs::create_directories(fs::path(path_) / "feedback", error);
    if (error) refuse(path_, error.message());
    for (const char* name : {"gradebook.csv", "junit.xml", "summary.txt", "feedback/.probe"}) {
        require_writable(path_ + "/" + name, Writing::update);
    }
    if (roster_) require_writable(path_ + "/import.csv");
    write_if_missing(path_ + "/" + results_marker, marker_text);
}

// The bytes of a file of an earlier run, or "".
std::string ResultsFolder::earlier(const std::string& name) const {
    const std::string file = path_ + "/" + name;
    return is_present(file) ? InputFile(file).read_all(max_report_bytes) : "";
}

void ResultsFolder::require_own(const char* name, bool is_own) const {
    if (!is_own && is_present(path_ + "/" + name)) {
        refuse(path_, fmt::format("it holds a {} that grade did not write", name));
    }
}

// A student keeps their file. A new one gets a name that nobody has, even if letter case is
// ignored.
void ResultsFolder::name_feedback_file(Gradebook::Row& row) {
    std::string& name = gradebook_.cell(row, "feedback");
    const auto is_usable = [&] {
        return fs::path(name).parent_path() == "feedback" && name.ends_with(".txt") &&
               (!is_present(path_ + "/" + name) || is_own_feedback(earlier(name)));
    };
    if (is_usable()) return;
    std::set<std::string> taken;
    for (Gradebook::Row& other : gradebook_.rows()) {
        taken.insert(lower_case(gradebook_.cell(other, "feedback")));
    }
    const std::string stem = "feedback/" + file_stem(gradebook_.cell(row, "student"));
    name = stem + ".txt";
    for (int copy = 2; taken.contains(lower_case(name)) || !is_usable(); ++copy) {
        name = fmt::format("{} ({}).txt", stem, copy);
    }
}

// A teacher may have written in these files, so the version before goes to old/NAME.N.EXT.
void ResultsFolder::replace_keeping_old(const std::string& name, const std::string& text) const {
    const std::string before = earlier(name);
    if (before == text) return;
    if (!before.empty()) {
        const fs::path kept = fs::path(path_) / "old" / name;
        make_folder(kept.parent_path());
        const std::string stem = kept.parent_path() / kept.stem();
        for (int number = 1; !write_if_missing(
                 fmt::format("{}.{}{}", stem, number, kept.extension().string()), before);) {
            ++number;
        }
    }
    write_text_file(path_ + "/" + name, text, Writing::update);
}

std::string ResultsFolder::write(ClassMarks& result, const std::vector<Exercise>& catalogue) {
    const std::vector<Student>& students = result.submissions.students;
    std::vector<std::string>& warnings = result.submissions.warnings;
    for (const std::string& change : gradebook_.enter(result, catalogue))
        warnings.push_back(change);
    for (const Student& student : students) name_feedback_file(gradebook_.row_of(student.key));

    std::string told = overview(result);
    if (const std::size_t rows = gradebook_.rows().size(); rows > students.size()) {
        told += fmt::format("With earlier runs, the gradebook has {} rows.\n", rows);
    }
    if (roster_) {
        const Roster::Outcome outcome = roster_->fill(gradebook_);
        told += outcome.report;
        warnings.insert(warnings.end(), outcome.warnings.begin(), outcome.warnings.end());
    } else if (earlier(results_marker).ends_with(wrote_import)) {
        warnings.emplace_back(
            "import.csv lacks this run's marks; give --roster to bring it up to date");
    }

    // The gradebook goes first: if the disk fills up, it is the one to have.
    replace_keeping_old("gradebook.csv", gradebook_.text());
    if (roster_) {
        write_text_file(path_ + "/" + results_marker,
                        fmt::format("{}{}", marker_text, wrote_import), Writing::update);
        replace_keeping_old("import.csv", roster_->text());
    }
    write_text_file(path_ + "/summary.txt", summary_text(result, told, earlier("summary.txt")),
                    Writing::update);
    write_text_file(path_ + "/junit.xml", junit_text(result, earlier("junit.xml")),
                    Writing::update);
    for (std::size_t i = 0; i < students.size(); ++i) {
        Gradebook::Row& row = gradebook_.row_of(students[i].key);
        const std::string& name = gradebook_.cell(row, "feedback");
        const std::string score =
            gradebook_.cell(row, "total") + " of " + gradebook_.cell(row, "out of");
        replace_keeping_old(name, feedback_text(result, i, score, earlier(name)));
    }
    return told;
}

}  // namespace warpbook::exercise
