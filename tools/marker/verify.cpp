#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <mutex>
#include <optional>

#include "common/base/error.hpp"
#include "common/base/parallel.hpp"
#include "common/base/table.hpp"
#include "common/base/text.hpp"
#include "common/io/output_file.hpp"
#include "common/io/text.hpp"
#include "tools/marker/commands.hpp"
#include "tools/marker/files.hpp"
#include "tools/marker/judge.hpp"
#include "tools/marker/runner.hpp"

namespace warpbook::exercise {
namespace {

// An answer whose marks are known in advance.
struct Specimen {
    const Exercise* exercise;
    std::string label;  // "starter", "solution", "mistake1"
    std::string source;
    std::optional<ExpectedFailure> fails = {};
    std::string mistake = {};

    [[nodiscard]] std::string file() const { return exercise->name + "." + label + ".cu"; }
};

std::string edited(std::string source, const Json& edits) {
    std::erase(source, '\r');
    for (const Json& edit : edits.items()) {
        edit.allow_only({"replace", "with"});
        const std::string old = edit["replace"].text();
        const std::size_t at = source.find(old);
        if (at == std::string::npos || at != source.rfind(old)) {
            edit["replace"].refuse("must occur exactly once in solution.cu");
        }
        source.replace(at, old.size(), edit["with"].text());
    }
    return source;
}

void add_specimens(std::vector<Specimen>& all, const Exercise& exercise) {
    if (!std::filesystem::exists(exercise.solution_file())) {
        throw InputError(exercise.solution_file() + " is missing; a handout cannot be verified");
    }
    read_hints(exercise);
    const std::string solution = read_answer(exercise.solution_file());
    all.push_back({&exercise, "starter", read_answer(exercise.starter_file()),
                   exercise.rubric.starter_fails});
    all.push_back({&exercise, "solution", solution});
    if (!std::filesystem::exists(exercise.mistakes_file())) return;
    int number = 0;
    for (const Json& mistake : Json::read(exercise.mistakes_file()).items()) {
        mistake.allow_only({"mistake", "edits", "fails"});
        all.push_back({&exercise, fmt::format("mistake{}", ++number),
                       edited(solution, mistake["edits"]), read_expected_failure(mistake["fails"]),
                       " (" + mistake["mistake"].text() + ")"});
    }
}

struct Verdict {
    bool as_intended = false;
    std::string text;
};

Verdict mark_on_simulator(const Specimen& specimen, std::uint64_t seed) {
    const Marks marks = judge(*specimen.exercise, specimen.source, {seed, specimen.file()});
    const std::string details = ", but got:\n" + describe(*specimen.exercise, marks);
    if (!specimen.fails) {
        return {marks.passed(), marks.passed() ? "full marks" : "must get full marks" + details};
    }
    const auto& [aspect, saying] = *specimen.fails;
    const Mark& mark = marks.of(aspect);
    const bool caught = mark.status == Mark::Status::failed &&
                        std::ranges::any_of(mark.feedback, [&](const std::string& feedback) {
                            // A compiler's message quotes the source, and so may say anything.
                            return feedback.find(specimen.fails->saying) != std::string::npos &&
                                   !feedback.starts_with("it does not compile");
                        });
    const std::string intent =
        fmt::format("'{}', saying \"{}\"", aspect_names[static_cast<int>(aspect)], saying);
    return {caught, caught ? "fails " + intent : "must fail " + intent + details};
}

Verdict time_on_gpu(const Specimen& specimen, std::uint64_t seed) {
    const Exercise& exercise = *specimen.exercise;
    const GpuResult result = try_on_gpu(exercise, specimen.source, {seed, specimen.file()});
    if (!result.failure.empty()) return {false, result.failure};
    return {true,
            fmt::format("right on the GPU; about {} ms at {}", format_figure(result.median_ms),
                        to_string(exercise.rubric.timed_size))};
}

// Prints a line for each specimen, and returns how many were not as intended.
int examine_all(const std::vector<Specimen>& specimens, const VerifyOptions& options) {
    const auto examine = options.on_gpu ? time_on_gpu : mark_on_simulator;
    std::mutex printing;
    int failed = 0;
    share_out(specimens.size(), usable_cores(), [&](std::size_t i) {
        Verdict verdict;
        try {
            verdict = examine(specimens[i], options.seed.value_or(fresh_seed()));
        } catch (const std::exception& error) {
            verdict.text = error.what();
        }
        const std::lock_guard lock(printing);
        failed += verdict.as_intended ? 0 : 1;
        fmt::print("{:<6} {} {}{}: {}\n", verdict.as_intended ? "ok" : "FAILED",
                   specimens[i].exercise->name, specimens[i].label, specimens[i].mistake,
                   trimmed(verdict.text));
        std::fflush(stdout);
    });
    return failed;
}

void write_sources(const std::vector<Specimen>& specimens, const std::string& folder) {
    make_folder(folder);
    for (const Specimen& specimen : specimens) {
        write_text_file(folder + "/" + specimen.file(), specimen.source, Writing::update);
    }
}

}  // namespace

int verify(const std::string& root, const VerifyOptions& options) {
    const std::vector<Exercise> catalogue = read_catalogue(root);
    std::vector<Specimen> specimens;
    for (const std::string& name : options.names) {
        add_specimens(specimens, find_exercise(catalogue, name));
    }
    for (std::size_t i = 0; options.names.empty() && i < catalogue.size(); ++i) {
        add_specimens(specimens, catalogue[i]);
    }
    if (!options.sources_folder.empty()) {
        if (options.seed) warn("--seed has no effect here: --sources marks nothing");
        write_sources(specimens, options.sources_folder);
        return 0;
    }
    if (options.on_gpu) {
        if (gpu_compiler().empty()) {
            throw InputError("--gpu needs nvcc and a working card; see ./course doctor");
        }
        std::erase_if(specimens,
                      [](const Specimen& specimen) { return specimen.fails.has_value(); });
    }
    const int failed = examine_all(specimens, options);
    fmt::print("{} of {} answers behave as intended\n", specimens.size() - failed,
               specimens.size());
    return failed == 0 ? 0 : 1;
}

}  // namespace warpbook::exercise
