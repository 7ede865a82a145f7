#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <optional>

#include "common/base/error.hpp"
#include "common/base/text.hpp"
#include "common/io/input_file.hpp"
#include "common/io/output_file.hpp"
#include "common/io/text.hpp"
#include "tools/marker/answers_zip.hpp"
#include "tools/marker/commands.hpp"
#include "tools/marker/files.hpp"
#include "tools/marker/judge.hpp"
#include "tools/marker/student/desk.hpp"
#include "tools/marker/zip_file.hpp"
#include "tools/shared/scratch_folder.hpp"

namespace warpbook::exercise {
namespace {

// A zip to which the student has added something, a report perhaps, is theirs now.
void require_nothing_to_lose(const std::string& zip_file) {
    if (!is_present(zip_file) || is_stream(zip_file)) return;
    const std::vector<std::string> paths = paths_in_zip(zip_file);
    const auto is_answer = [](const std::string& path) {
        return path.starts_with("answers/") && path.ends_with(".cu");
    };
    if (paths.empty() || paths[0] != answers_zip_label ||
        !std::all_of(paths.begin() + 1, paths.end(), is_answer)) {
        throw InputError(
            "cannot write '{}': it exists, and is not a zip as submit left it; choose another name "
            "with --output",
            zip_file);
    }
}

std::string remark_on(const Exercise& exercise, const Standing& standing, const std::string& text) {
    if (standing.done) return "passed";
    if (text == read_answer(exercise.starter_file())) return "NOT DONE: it is still the starter";
    if (standing.words == "started") return "NOT CHECKED yet";
    if (standing.words.ends_with("edited since")) return "NOT CHECKED since you edited it";
    return "NOT PASSED at its last check: " + standing.words;
}

// The .cu files in the answers folder that are not in the zip.
std::vector<std::string> left_out(const Desk& desk, const ScratchFolder& packed) {
    std::vector<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator(desk.folder())) {
        const std::string name = entry.path().filename();
        if (extension_of(name) == ".cu" && !is_present(packed.file("answers/" + name))) {
            names.push_back(quoted_excerpt(name));
        }
    }
    std::ranges::sort(names);
    return names;
}

}  // namespace

int submit_answers(const std::string& root, const std::string& zip_file) {
    const Desk desk(root);
    require_nothing_to_lose(zip_file);

    const ScratchFolder packed;
    packed.write(std::string(answers_zip_label), "1\n");
    std::string held;
    std::vector<std::string> missing;
    // Returns its text, unless there is no answer.
    const auto pack = [&](const std::string& name) -> std::optional<std::string> {
        const std::string file = desk.answer_file({name, "", "", {}});
        if (!is_present(file)) {
            missing.push_back(name);
            return std::nullopt;
        }
        std::string text = read_answer(file);  // refuses what grade could not read
        packed.write("answers/" + name + ".cu", InputFile(file).read_all(max_answer_bytes));
        held += fmt::format("  {:26} ", name + ".cu");
        return text;
    };
    const std::vector<Standing> standings = desk.standings();
    for (std::size_t i = 0; i < standings.size(); ++i) {
        const Exercise& exercise = desk.exercises()[i];
        if (const auto text = pack(exercise.name))
            held += remark_on(exercise, standings[i], *text) + "\n";
    }
    // The teacher's copy of such an exercise may work.
    for (const BrokenExercise& broken : desk.broken()) {
        if (broken.name.empty() ||
            std::ranges::count(desk.exercises(), broken.name, &Exercise::name) > 0)
            continue;
        if (pack(broken.name)) held += "NOT CHECKED: the exercise is broken here\n";
    }
    if (held.empty()) {
        throw InputError("there is nothing to hand in: '{}' has no answer to any exercise here",
                         shown_path(desk.folder()));
    }
    write_zip(packed.path(), zip_file);

    std::FILE* const out = is_stream(zip_file) ? stderr : stdout;
    fmt::print(out, "Wrote {}, which holds:\n{}", zip_file, held);
    if (!missing.empty()) fmt::print(out, "MISSING, with no answer: {}\n", listed(missing));
    if (const std::vector<std::string> others = left_out(desk, packed); !others.empty()) {
        fmt::print(out, "Left out, since no exercise here has that name: {}\n", listed(others));
    }
    fmt::print(out, "\nUpload that one file. If you change an answer, run submit again.\n");
    return 0;
}

}  // namespace warpbook::exercise
