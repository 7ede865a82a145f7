#include "tools/marker/student/desk.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include "common/base/error.hpp"
#include "common/base/system.hpp"
#include "common/base/text.hpp"
#include "common/io/text.hpp"
#include "tools/marker/files.hpp"
#include "tools/marker/judge.hpp"
#include "tools/marker/student/progress.hpp"

namespace warpbook::exercise {
namespace {

Standing standing_of(const std::string& answer_file, const Progress& progress) {
    if (!is_present(answer_file)) return {false, false, "not started"};
    if (!progress.last_check) return {true, false, "started"};
    const LastCheck& check = *progress.last_check;
    const std::string mark =
        check.passed ? "passed" : fmt::format("{}/{}", check.points, check.max_points);
    try {
        if (fingerprint_of(read_answer(answer_file)) == check.fingerprint) {
            return {true, check.passed, mark};
        }
        return {true, false, mark + ", edited since"};
    } catch (const InputError&) {
        return {true, false, "cannot be read"};
    }
}

}  // namespace

Desk::Desk(const std::string& root)
    : catalogue_(survey_exercises(root)), folder_(variable("WARPBOOK_ANSWERS", root + "/answers")) {
    while (folder_.size() > 1 && folder_.back() == '/') folder_.pop_back();
}

const Exercise& Desk::find(const std::string& name) const {
    return catalogue_.find(name);
}

std::string Desk::answer_file(const Exercise& exercise) const {
    return shown_path(fmt::format("{}/{}.cu", folder_, exercise.name));
}

std::string Desk::picture_folder(const Exercise& exercise) const {
    return shown_path(fmt::format("{}/pictures/{}", folder_, exercise.name));
}

bool Desk::provide_answer(const Exercise& exercise) const {
    make_folder(folder_);
    return write_if_missing(answer_file(exercise),
                            InputFile(exercise.starter_file()).read_all(max_answer_bytes));
}

// Only the marker's own pictures go, and the folders only if that leaves them empty.
void Desk::remove_pictures(const Exercise& exercise) const {
    const std::string pictures = picture_folder(exercise);
    for (const char* name : {"/expected.png", "/actual.png", "/difference.png"}) {
        unlink((pictures + name).c_str());
    }
    rmdir(pictures.c_str());
    rmdir((folder_ + "/pictures").c_str());
}

std::vector<Standing> Desk::standings() const {
    auto progress = read_progress(folder_);
    return mapped(exercises(), [&](const Exercise& exercise) {
        return standing_of(answer_file(exercise), progress[exercise.name]);
    });
}

const Exercise* Desk::next_to_do(const Exercise* after) const {
    const std::vector<Standing> all = standings();
    const std::size_t first = after != nullptr ? after - exercises().data() + 1 : 0;
    for (std::size_t step = 0; step < all.size(); ++step) {
        const std::size_t index = (first + step) % all.size();
        if (!all[index].done) return &exercises()[index];
    }
    return nullptr;
}

bool use_colour() {
    return isatty(STDOUT_FILENO) != 0 && variable("NO_COLOR").empty() && variable("TERM") != "dumb";
}

void introduce(const Desk& desk, const Exercise& exercise) {
    std::string task = read_text_file(exercise.task_file(), max_answer_bytes);
    task.erase(task.find_last_not_of("\r\n") + 1);
    const bool is_new = desk.provide_answer(exercise);
    fmt::print("{}\n\n{} {}\n", task,
               is_new ? "Edit your copy of the starter:" : "Your answer so far:",
               desk.answer_file(exercise));
}

}  // namespace warpbook::exercise
