#include "tools/marker/student/attempt.hpp"

#include <fmt/core.h>

#include "common/base/text.hpp"
#include "tools/marker/files.hpp"
#include "tools/marker/judge.hpp"

namespace warpbook::exercise {

Attempt read_attempt(const Desk& desk, const Exercise& exercise, const std::string& file,
                     std::optional<std::uint64_t> seed) {
    const std::string chosen = file.empty() ? desk.answer_file(exercise) : file;
    if (file.empty() && desk.provide_answer(exercise)) {
        fmt::print("Edit your copy of the starter: {}\nThe task: {}\n\n", chosen,
                   shown_path(exercise.task_file()));
        std::fflush(stdout);
    }
    return {chosen, read_answer(chosen), seed.value_or(fresh_seed())};
}

std::string command_for(const char* command, const Desk& desk, const Exercise& exercise,
                        const std::string& file) {
    std::string start = fmt::format("./course exercise {} {}", command, exercise.name);
    if (is_same_file(file, desk.answer_file(exercise))) return start;
    std::string quoted = file;
    replace_all(quoted, "'", "'\\''");
    return fmt::format("{} '{}'", start, quoted);
}

}  // namespace warpbook::exercise
