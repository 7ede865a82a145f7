#include <fmt/core.h>

#include <filesystem>

#include "common/base/error.hpp"
#include "common/base/text.hpp"
#include "common/io/output_file.hpp"
#include "tools/marker/commands.hpp"
#include "tools/marker/teacher/course_copy.hpp"
#include "tools/marker/zip_file.hpp"
#include "tools/shared/scratch_folder.hpp"

namespace warpbook::exercise {
namespace {

namespace fs = std::filesystem;

// `grade --gradescope submissions.zip` is an easy slip, and would cost the class its work.
void require_no_other_zip(const std::string& zip_file) {
    std::error_code error;
    if (!fs::is_regular_file(zip_file, error) || fs::is_empty(zip_file, error)) return;
    if (!contains(paths_in_zip(zip_file), "exercises.txt")) {
        throw InputError(
            "cannot write '{}': it exists, and is not an earlier autograder; choose another name",
            zip_file);
    }
}

}  // namespace

int write_autograder(const std::string& root, const std::string& zip_file,
                     const std::vector<std::string>& names) {
    const std::vector<Exercise> exercises = choose_exercises(root, names);
    require_no_other_zip(zip_file);
    require_writable(zip_file);

    const ScratchFolder staging;
    const std::string source = staging.path() + "/source";
    copy_files(choose_files(root, exercises, CopyFor::marking), source + "/warpbook");
    for (const char* script : {"/setup.sh", "/run_autograder"}) {
        fs::copy_file(root + "/tools/marker/teacher/gradescope" + script, source + script);
        fs::permissions(source + script, static_cast<fs::perms>(0755));
    }
    std::string list;
    int points = 0;
    for (const Exercise& exercise : exercises) {
        list += exercise.name + "\n";
        points += exercise.rubric.max_points();
    }
    write_text_file(source + "/exercises.txt", list);

    write_zip(source, zip_file);
    fmt::print(
        "Wrote {}, which marks {} exercise{}. Set the assignment's autograder points to {}.\n",
        zip_file, exercises.size(), exercises.size() == 1 ? "" : "s", points);
    return 0;
}

}  // namespace warpbook::exercise
