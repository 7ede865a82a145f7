#include "tools/marker/catalogue.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <tuple>

#include "common/base/error.hpp"
#include "common/base/parallel.hpp"
#include "common/base/system.hpp"
#include "common/base/text.hpp"
#include "common/exercise/problem.hpp"
#include "common/io/output_file.hpp"
#include "common/io/text.hpp"
#include "tools/marker/files.hpp"
#include "tools/marker/problem_module.hpp"

namespace warpbook::exercise {
namespace {

namespace fs = std::filesystem;

// In the order of their names, and without hidden ones.
std::vector<fs::path> folders_in(const fs::path& parent) {
    std::vector<fs::path> folders;
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(parent, ignored)) {
        if (entry.is_directory(ignored) && !entry.path().filename().string().starts_with('.')) {
            folders.push_back(entry.path());
        }
    }
    std::ranges::sort(folders);
    return folders;
}

// A folder with none of these files may still hold a problem for others.
bool is_meant_as_exercise(const std::string& folder) {
    std::error_code unreadable;
    const fs::directory_iterator probe(folder, unreadable);
    const auto files = {"/task.md", "/hints.md", "/starter.cu", "/rubric.json", "/solution.cu"};
    return unreadable ||
           std::ranges::any_of(files, [&](const char* file) { return is_present(folder + file); });
}

// What is known of one folder so far.
struct Finds {
    Exercise exercise;
    int shelf = 0;  // counts the chapters, and then the folders outside
    ProblemModule module = {};
    std::string cause = {};  // why it is broken
};

class Survey {
public:
    explicit Survey(const fs::path& root) : root_(root) {
        for (const fs::path& chapter : folders_in(root / "chapters")) {
            const std::string name = chapter.filename();
            add_shelf(chapter / "exercises", name.substr(name.find('_') + 1), false);
        }
        for (const std::string& folder : outside_folders()) add_outside(folder);
    }

    Catalogue finish() {
        for_each_unbroken([](Finds& finds) {
            const std::string& folder = finds.exercise.folder;
            if (!sources_in(folder).empty()) finds.module = build_module(folder);
        });
        for_each_unbroken([this](Finds& finds) {
            if (is_meant_as_exercise(finds.exercise.folder)) read(finds);
        });
        std::ranges::sort(all_, {}, [](const Finds& finds) {
            return std::tuple(finds.shelf, finds.exercise.rubric.order, finds.exercise.name);
        });
        for (const Finds& finds : all_) {
            if (!finds.cause.empty()) {
                catalogue_.broken.push_back({finds.exercise.name, finds.cause});
            } else if (is_meant_as_exercise(finds.exercise.folder)) {
                catalogue_.exercises.push_back(finds.exercise);
            }
        }
        return catalogue_;
    }

private:
    void add_shelf(const fs::path& shelf, const std::string& chapter, bool is_outside) {
        for (const std::string& earlier : shelves_) {
            if (is_same_file(earlier, shelf)) return;
        }
        shelves_.push_back(shelf);
        for (const fs::path& folder : folders_in(shelf)) {
            // A teacher who tries a handout still has the variable set.
            if (is_outside && is_present(root_ / lab_folder / folder.filename())) continue;
            all_.push_back({{folder.filename(), chapter, folder, {}, is_outside},
                            static_cast<int>(shelves_.size())});
        }
    }

    void add_outside(const std::string& folder) {
        std::error_code error;
        const fs::directory_iterator probe(folder, error);
        if (error || is_present(folder + "/rubric.json")) {
            catalogue_.broken.push_back(
                {"", fmt::format("WARPBOOK_EXERCISES names '{}': {}", folder,
                                 error ? error.message()
                                       : "that is one exercise; name the folder that holds it")});
        } else {
            add_shelf(fs::canonical(folder), folder, true);
        }
    }

    // On several threads, since a compiler or a trial may have to run.
    template <class Step>
    void for_each_unbroken(Step step) {
        share_out(all_.size(), usable_cores(), [&](std::size_t i) {
            try {
                if (all_[i].cause.empty()) step(all_[i]);
            } catch (const std::exception& error) {
                all_[i].cause = error.what();
            }
        });
    }

    void read(Finds& finds) const {
        Exercise& exercise = finds.exercise;
        if (exercise.name.starts_with('-') ||
            exercise.name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_") !=
                std::string::npos) {
            throw InputError(exercise.folder +
                             ": an exercise's name is made of small letters, digits and dashes");
        }
        for (const Finds* earlier = all_.data(); earlier != &finds; ++earlier) {
            const Exercise& other = earlier->exercise;
            if (other.name == exercise.name && is_meant_as_exercise(other.folder)) {
                throw InputError("{} has the same name as {}; rename it", exercise.folder,
                                 other.folder);
            }
        }
        for (const std::string& file :
             {exercise.task_file(), exercise.starter_file(), exercise.hints_file()}) {
            if (!fs::is_regular_file(file)) throw InputError(file + " is missing");
        }
        exercise.rubric = read_rubric(exercise.folder + "/rubric.json");
        try {
            attach_problem(finds);
        } catch (const InputError& error) {
            throw InputError("{}: {}", exercise.folder, error.what());
        }
    }

    void attach_problem(Finds& finds) const {
        const ProblemModule* module = module_for(finds);
        if (module == nullptr) return;
        Rubric& rubric = finds.exercise.rubric;
        std::vector<Extent> sizes = rubric.sizes;
        sizes.push_back(rubric.measured_size);
        if (rubric.large_size) sizes.push_back(*rubric.large_size);
        try_problem(*module, rubric.problem, sizes);
        rubric.problem = name_in_module(module->file, rubric.problem);
        finds.exercise.problem_files = module->made_from;
    }

    // The exercise's own problem comes first, so no other folder and no update can displace it.
    // Next is one that is built into the marker, for which this gives null, and then another's.
    [[nodiscard]] const ProblemModule* module_for(const Finds& finds) const {
        const std::string& problem = finds.exercise.rubric.problem;
        if (contains(finds.module.problems, problem)) return &finds.module;
        std::vector<const Finds*> owners;
        for (const Finds& other : all_) {
            if (contains(other.module.problems, problem)) owners.push_back(&other);
        }
        if (owners.empty() || contains(built_in_problems(), problem)) {
            find_problem(problem);
            return nullptr;
        }
        if (owners.size() > 1) {
            throw InputError("{} and {} both have a problem named {}; rename one",
                             owners[0]->exercise.folder, owners[1]->exercise.folder,
                             quoted_excerpt(problem));
        }
        return &owners[0]->module;
    }

    fs::path root_;
    std::vector<std::string> shelves_;
    std::vector<Finds> all_;
    Catalogue catalogue_;
};

}  // namespace

std::string BrokenExercise::message() const {
    return name.empty() ? cause
                        : fmt::format("the exercise {} is broken: {}", quoted_excerpt(name), cause);
}

const Exercise& Catalogue::find(const std::string& name) const {
    if (std::ranges::count(exercises, name, &Exercise::name) == 0) {
        if (const BrokenExercise* found = find_broken(name)) throw InputError(found->message());
        if (const BrokenExercise* folder = find_broken("")) warn(folder->message());
    }
    return find_exercise(exercises, name);
}

void Catalogue::require_only(const std::string& name) const {
    if (const BrokenExercise* found = find_broken(find(name).name))
        throw InputError(found->message());
}

const BrokenExercise* Catalogue::find_broken(const std::string& name) const {
    const auto found = std::ranges::find(broken, name, &BrokenExercise::name);
    return found != broken.end() ? &*found : nullptr;
}

std::vector<std::string> outside_folders() {
    std::vector<std::string> folders = split_list(variable("WARPBOOK_EXERCISES"), ':');
    std::erase(folders, "");
    return folders;
}

Catalogue survey_exercises(const std::string& root) {
    Catalogue catalogue = Survey(root).finish();
    if (catalogue.exercises.empty() && catalogue.broken.empty()) {
        throw InputError("there are no exercises in " + root + "/chapters");
    }
    return catalogue;
}

std::vector<Exercise> read_catalogue(const std::string& root) {
    const Catalogue catalogue = survey_exercises(root);
    for (const BrokenExercise& broken : catalogue.broken) warn(broken.message());
    return catalogue.exercises;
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
