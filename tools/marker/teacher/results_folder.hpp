#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tools/marker/commands.hpp"
#include "tools/marker/teacher/gradebook.hpp"
#include "tools/marker/teacher/roster.hpp"

namespace warpbook::exercise {

// The folder that grade writes to. A run adds to what earlier runs left there, and replaces no
// file that grade did not write.
class ResultsFolder {
public:
    // Throws InputError now, before any time is spent, if the results could not be written.
    explicit ResultsFolder(const GradeOptions& options);

    [[nodiscard]] const std::string& path() const { return path_; }

    // Returns what to tell the teacher, and adds to the result's warnings.
    std::string write(ClassMarks& result, const std::vector<Exercise>& catalogue);

private:
    [[nodiscard]] std::string earlier(const std::string& name) const;
    void require_own(const char* name, bool is_own) const;
    void name_feedback_file(Gradebook::Row& row);
    void replace_keeping_old(const std::string& name, const std::string& text) const;

    std::string path_;
    std::optional<Roster> roster_;
    Gradebook gradebook_;
};

}  // namespace warpbook::exercise
