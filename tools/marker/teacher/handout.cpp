#include <fmt/core.h>

#include <filesystem>

#include "common/base/error.hpp"
#include "common/base/text.hpp"
#include "common/io/output_file.hpp"
#include "common/io/text.hpp"
#include "tools/marker/commands.hpp"
#include "tools/marker/teacher/course_copy.hpp"
#include "tools/marker/teacher/handout_pages.hpp"
#include "tools/marker/teacher/handout_update.hpp"
#include "tools/marker/teacher/lab_sheet.hpp"
#include "tools/shared/scratch_folder.hpp"

namespace warpbook::exercise {
namespace {

namespace fs = std::filesystem;

// The course's own repository ignores answers/. In a student's it is what they commit and hand in.
void let_git_see_answers(const fs::path& ignore_file) {
    if (!fs::exists(ignore_file)) return;
    std::string rules = "\n" + read_text_file(ignore_file, 1 << 20);
    std::erase(rules, '\r');
    const std::string rule = "\n/answers/\n";
    if (const std::size_t at = rules.find(rule); at != rules.npos) {
        rules.replace(at, rule.size(), "\n/answers/pictures/\n/answers/old/\n/replaced/\n");
    }
    write_text_file(ignore_file, rules.substr(1), Writing::update);
}

void make_handout(const std::string& root, const std::vector<Exercise>& exercises,
                  const fs::path& folder) {
    CourseFiles files = choose_files(root, exercises, CopyFor::students);
    // The lab sheet takes the README's place. In a handout, that has been done already.
    if (auto readme = files.extract("README.md")) files.emplace("ABOUT.md", readme.mapped());
    copy_files(files, folder);
    fit_pages(files, folder);
    write_text_file(folder / "README.md", lab_sheet(exercises, files));
    let_git_see_answers(folder / ".gitignore");
    record_files(folder);
}

// A teacher must see at once if a private exercise has gone in.
std::string contents_in_words(const std::vector<Exercise>& exercises) {
    std::vector<std::string> outside;
    for (const Exercise& exercise : exercises) {
        if (exercise.is_outside) outside.push_back(exercise.name);
    }
    return fmt::format(
        "{} exercise{} and no solutions.\n{}", exercises.size(), exercises.size() == 1 ? "" : "s",
        outside.empty() ? "" : "From WARPBOOK_EXERCISES it holds: " + listed(outside) + "\n");
}

}  // namespace

int write_handout(const std::string& root, const std::string& folder,
                  const std::vector<std::string>& names) {
    const std::vector<Exercise> exercises = choose_exercises(root, names);
    const auto refuse = [&](const std::string& cause) {
        throw InputError("cannot write a handout to '{}': {}", folder, cause);
    };
    if (folder.empty()) refuse("the name is empty");
    try {
        fs::path target = fs::weakly_canonical(fs::absolute(folder));
        if (!target.has_filename()) target = target.parent_path();
        const bool exists = fs::exists(target);
        if (exists && !fs::is_directory(target)) refuse("it is not a folder");
        if (exists && !fs::is_empty(target)) {
            refuse("it is not empty; name a new folder, or add --update if it is a handout");
        }
        fs::create_directories(target.parent_path());

        const ScratchFolder staging(exists ? target : target.parent_path());
        const fs::path copy = staging.path() + "/course";
        make_handout(root, exercises, copy);
        if (exists) {
            // The folder itself stays: it may be a mounted drive, or where the shell is.
            const std::vector<fs::path> parts(fs::directory_iterator(copy), {});
            for (const fs::path& part : parts) fs::rename(part, target / part.filename());
        } else {
            fs::rename(copy, target);
        }
    } catch (const fs::filesystem_error& error) {
        refuse(error.code().message());
    }
    fmt::print("Wrote the course to {}, with {}", folder, contents_in_words(exercises));
    return 0;
}

int update_handout(const std::string& root, const std::string& folder,
                   const std::vector<std::string>& names) {
    if (is_same_file(root, folder)) {
        throw InputError("cannot update '{}' from itself; run this in the course that made it",
                         folder);
    }
    try {
        const HandedOut before = read_handed_out(folder);
        const std::vector<std::string> kept = names.empty() ? exercises_among(before) : names;
        if (kept.empty())
            throw InputError("'{}' has no exercises; name some with --exercise", folder);
        const std::vector<Exercise> exercises = choose_exercises(root, kept);
        const ScratchFolder fresh(folder);
        make_handout(root, exercises, fresh.path());
        const std::string report = bring_up_to_date(folder, before, fresh.path());
        fmt::print("Updated {}, with {}{}", folder, contents_in_words(exercises), report);
    } catch (const fs::filesystem_error& error) {
        throw InputError("cannot update '{}': {}", error.path1().string(), error.code().message());
    }
    return 0;
}

}  // namespace warpbook::exercise
