#include "tools/marker/teacher/course_copy.hpp"

#include <fmt/core.h>
#include <fnmatch.h>

#include <algorithm>
#include <filesystem>
#include <initializer_list>

#include "common/base/error.hpp"
#include "common/io/text.hpp"

namespace warpbook::exercise {
namespace {

namespace fs = std::filesystem;

// Shell patterns for paths within the course, in which * also matches a slash.
using Patterns = std::initializer_list<const char*>;

constexpr Patterns source_folders = {"cmake/*",    "common/*", "simulator/*", "shaders/*",
                                     "chapters/*", "tests/*",  "tools/*"};
constexpr Patterns source_kinds = {
    "*/CMakeLists.txt", "*.cmake", "*.cpp", "*.hpp", "*.h", "*.cu", "*.cuh", "*.in",
    "*.frag",           "*.vert"};
constexpr Patterns other_build_files = {
    "CMakeLists.txt",        "LICENSE",        "scripts/packages.txt", "simulator/*.html",
    "simulator/*.css",       "simulator/*.js", "simulator/*.sh",       "docs/results/targets.csv",
    "docs/results/h100.json"};
constexpr Patterns other_student_files = {"course",
                                          "README.md",
                                          "CHANGELOG.md",
                                          "CMakePresets.json",
                                          ".clang-format",
                                          ".clang-tidy",
                                          ".gitignore",
                                          "scripts/*.sh",
                                          "scripts/.shellcheckrc",
                                          "tools/marker/teacher/first_handout.json",
                                          "tools/marker/teacher/gradescope/setup.sh",
                                          "tools/marker/teacher/gradescope/run_autograder",
                                          "docs/*.md",
                                          "docs/pictures/*.png",
                                          "docs/pictures/*.svg",
                                          "docs/results/*.json",
                                          "docs/results/*-profile.csv",
                                          "docs/results/profiles.txt",
                                          "docs/results/charts/*.svg",
                                          "chapters/*/README.md",
                                          "chapters/*/going-further.md",
                                          "chapters/*.png",
                                          "chapters/*.svg",
                                          "tests/*.sh",
                                          "tests/slides/faulty.*",
                                          "tests/hardware-counters/*.csv",
                                          "tests/hardware-counters/cases.txt",
                                          "tests/simulator/hardware/*.out",
                                          "slides/*.md",
                                          "slides/*.html",
                                          "slides/*.css",
                                          "slides/*.js",
                                          "slides/*.mjs",
                                          "slides/*.png",
                                          "slides/*.svg",
                                          "slides/*.pdf",
                                          "slides/*.sh",
                                          "slides/*.cu",
                                          "tools/pages/course.sh",
                                          "slides/pictures/*.txt",
                                          "slides/package*.json"};

// Within the folder of an exercise.
constexpr Patterns exercise_files = {"task.md",     "hints.md", "starter.cu",
                                     "rubric.json", "*.png",    "*.svg"};
constexpr Patterns problem_files = {"*.cpp", "*.hpp"};

bool matches(const fs::path& path, Patterns patterns) {
    return std::ranges::any_of(
        patterns, [&](const char* pattern) { return fnmatch(pattern, path.c_str(), 0) == 0; });
}

bool is_private(const fs::path& path) {
    return matches(lower_case(path.filename().string()),
                   {"solution*", "*[!e]solution*", "mistakes.json*", "[#]*"}) ||
           matches(path, {"*/.*.*"});
}

bool is_entered(const fs::path& folder) {
    const bool in_course = matches(folder / "", source_folders) ||
                           matches(folder / "", {"scripts/*", "docs/*", "slides/*"});
    return in_course &&
           !matches(lower_case(folder.filename().string()),
                    {".*", "build", "node_modules", "answers", "solutions", "private"});
}

class Copier {
public:
    Copier(fs::path root, const std::vector<Exercise>& exercises, CopyFor purpose, fs::path target)
        : root_(std::move(root)),
          exercises_(exercises),
          purpose_(purpose),
          target_(std::move(target)) {}

    void copy_folder(const fs::path& folder) const {
        for (const fs::directory_entry& entry : fs::directory_iterator(root_ / folder)) {
            const fs::path path = folder / entry.path().filename();
            if (entry.is_symlink()) continue;  // it could lead anywhere, a solution included
            if (entry.is_regular_file()) {
                if (is_wanted(path)) copy(path, path);
            } else if (entry.is_directory() && matches(path, {"chapters/*/exercises"})) {
                copy_shared_problems(path);
            } else if (entry.is_directory() && is_entered(path) && !is_foreign(entry.path())) {
                copy_folder(path);
            }
        }
    }

    void copy_exercise(const Exercise& exercise) const {
        const fs::path folder = fs::path(exercise.folder).lexically_relative(root_);
        for (const fs::directory_entry& entry : fs::directory_iterator(exercise.folder)) {
            const fs::path path = folder / entry.path().filename();
            if (is_problem(path) ||
                (matches(path.filename(), exercise_files) && !is_private(path))) {
                copy(path, path);
            }
        }
    }

private:
    // A build under any name, or an earlier handout.
    static bool is_foreign(const fs::path& folder) {
        return fs::exists(folder / "CMakeCache.txt") || fs::exists(folder / "CMakePresets.json");
    }

    [[nodiscard]] bool is_wanted(const fs::path& path) const {
        if (is_private(path)) return false;
        const bool source = matches(path, source_folders) && matches(path, source_kinds);
        if (purpose_ == CopyFor::students) {
            return source || matches(path, other_build_files) || matches(path, other_student_files);
        }
        // Of a chapter, a problem may use only the headers.
        return (source && !matches(path, {"chapters/*", "tests/*"})) ||
               matches(path, {"chapters/*.hpp"}) || matches(path, other_build_files);
    }

    [[nodiscard]] bool is_problem(const fs::path& path) const {
        return matches(path, problem_files) && !is_private(path) &&
               fs::is_regular_file(root_ / path);
    }

    // Whether the file names the problem of an exercise that is being copied.
    [[nodiscard]] bool is_needed(const fs::path& path) const {
        constexpr std::size_t max_source_bytes = 16 << 20;
        const std::string text = read_text_file(root_ / path, max_source_bytes);
        return std::ranges::any_of(exercises_, [&](const Exercise& exercise) {
            return text.find('"' + exercise.rubric.problem + '"') != text.npos;
        });
    }

    void copy_shared_problems(const fs::path& folder) const {
        for (const fs::directory_entry& entry : fs::directory_iterator(root_ / folder)) {
            const std::string name = entry.path().filename();
            const bool included = std::ranges::any_of(
                exercises_, [&](const Exercise& exercise) { return exercise.name == name; });
            if (is_problem(folder / name)) copy(folder / name, folder / name);
            if (included || !entry.is_directory()) continue;

            // An exercise that is left out may own a problem that another uses. That file moves up
            // a level, where it does not look like half an exercise.
            for (const fs::directory_entry& inner : fs::directory_iterator(entry.path())) {
                const std::string file = inner.path().filename();
                if (is_problem(folder / name / file) && is_needed(folder / name / file)) {
                    copy(folder / name / file, folder / fmt::format("{}-{}", name, file));
                }
            }
        }
    }

    void copy(const fs::path& from, const fs::path& to) const {
        fs::create_directories((target_ / to).parent_path());
        fs::copy_file(root_ / from, target_ / to);
        fs::permissions(target_ / to, fs::perms::owner_write, fs::perm_options::add);
    }

    fs::path root_;
    const std::vector<Exercise>& exercises_;
    CopyFor purpose_;
    fs::path target_;
};

}  // namespace

std::vector<Exercise> choose_exercises(const std::string& root,
                                       const std::vector<std::string>& names) {
    std::vector<Exercise> catalogue = read_catalogue(root);
    for (const std::string& name : names) find_exercise(catalogue, name);
    std::erase_if(catalogue, [&](const Exercise& exercise) {
        return !names.empty() && std::ranges::count(names, exercise.name) == 0;
    });
    return catalogue;
}

void copy_course(const std::string& root, const std::vector<Exercise>& exercises, CopyFor purpose,
                 const std::string& destination) {
    try {
        const Copier copier(root, exercises, purpose, destination);
        copier.copy_folder("");
        for (const Exercise& exercise : exercises) copier.copy_exercise(exercise);
    } catch (const fs::filesystem_error& error) {
        throw Failure("cannot copy '{}': {}", error.path1().string(), error.code().message());
    }
}

}  // namespace warpbook::exercise
