#include "tools/marker/catalogue.hpp"

#include <algorithm>
#include <filesystem>
#include <tuple>

#include "common/base/error.hpp"
#include "common/io/text.hpp"

namespace warpbook::exercise {
namespace {

namespace fs = std::filesystem;

// In the order of their names, and without hidden ones.
std::vector<fs::path> folders_in(const fs::path& parent) {
    std::vector<fs::path> folders;
    std::error_code missing;
    for (const fs::directory_entry& entry : fs::directory_iterator(parent, missing)) {
        if (entry.is_directory() && !entry.path().filename().string().starts_with('.')) {
            folders.push_back(entry.path());
        }
    }
    std::ranges::sort(folders);
    return folders;
}

Exercise read_exercise(const fs::path& folder, const std::string& chapter) {
    Exercise exercise{folder.filename(), chapter, folder, {}};
    if (exercise.name.starts_with('-') ||
        exercise.name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_") !=
            std::string::npos) {
        throw InputError(exercise.folder +
                         ": an exercise's name is made of small letters, digits and dashes");
    }
    for (const std::string& file :
         {exercise.task_file(), exercise.starter_file(), exercise.hints_file()}) {
        if (!fs::is_regular_file(file)) {
            throw InputError(file + " is missing");
        }
    }
    exercise.rubric = read_rubric(exercise.folder + "/rubric.json");
    return exercise;
}

}  // namespace

std::vector<Exercise> read_catalogue(const std::string& root) {
    std::vector<Exercise> catalogue;
    for (const fs::path& chapter : folders_in(fs::path(root) / "chapters")) {
        const std::string name = chapter.filename();
        const auto first = static_cast<std::ptrdiff_t>(catalogue.size());
        for (const fs::path& folder : folders_in(chapter / "exercises")) {
            for (const Exercise& earlier : catalogue) {
                if (earlier.name == folder.filename()) {
                    throw InputError("{} and {} have the same name", earlier.folder,
                                     folder.string());
                }
            }
            catalogue.push_back(read_exercise(folder, name.substr(name.find('_') + 1)));
        }
        std::sort(catalogue.begin() + first, catalogue.end(), [](const auto& a, const auto& b) {
            return std::tie(a.rubric.order, a.name) < std::tie(b.rubric.order, b.name);
        });
    }
    if (catalogue.empty()) {
        throw InputError("there are no exercises in " + root + "/chapters");
    }
    return catalogue;
}

const Exercise& find_exercise(const std::vector<Exercise>& catalogue, const std::string& name) {
    std::string names;
    for (const Exercise& exercise : catalogue) {
        if (exercise.name == name) return exercise;
        names += " " + exercise.name;
    }
    throw InputError("there is no exercise {}; there are:{}", quoted_excerpt(name), names);
}

std::vector<std::string> read_hints(const Exercise& exercise) {
    std::string text = "\n" + read_text_file(exercise.hints_file(), 1 << 20);
    std::erase(text, '\r');
    std::vector<std::string> hints;
    for (std::size_t heading = text.find("\n## "); heading != std::string::npos;) {
        const std::size_t start = std::min(text.find('\n', heading + 1), text.size());
        heading = text.find("\n## ", start);
        hints.emplace_back(trimmed(std::string_view(text).substr(start, heading - start)));
    }
    if (hints.empty()) {
        throw InputError(exercise.hints_file() +
                         " has no hint: each begins with a \"## \" heading");
    }
    return hints;
}

}  // namespace warpbook::exercise
