#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <mutex>

#include "common/base/error.hpp"
#include "common/base/parallel.hpp"
#include "common/base/table.hpp"
#include "common/base/text.hpp"
#include "common/io/output_file.hpp"
#include "common/io/text.hpp"
#include "tools/marker/commands.hpp"
#include "tools/marker/files.hpp"
#include "tools/marker/judge.hpp"
#include "tools/marker/specimens.hpp"

namespace warpbook::exercise {
namespace {

// One line of the report.
struct Proof {
    std::string subject;
    std::function<Verdict(std::uint64_t seed)> attempt;
};

Verdict time_on_gpu(const Specimen& specimen, std::uint64_t seed) {
    const Exercise& exercise = *specimen.exercise;
    const GpuResult result = try_on_gpu(exercise, specimen.source, {seed, specimen.file()});
    if (!result.failure.empty()) return {false, result.failure};
    return {true,
            fmt::format("right on the GPU; about {} ms at {}", format_figure(result.median_ms),
                        to_string(exercise.rubric.timed_size))};
}

Proof failed_proof(const std::string& subject, const std::string& cause) {
    return {subject, [cause](std::uint64_t /*seed*/) { return Verdict{false, cause}; }};
}

// An exercise whose files are at fault gets a failed line, and the others go on.
void add_specimens(std::vector<Proof>& proofs, const Exercise& exercise, bool on_gpu) {
    try {
        read_hints(exercise);
        for (const Specimen& specimen : read_specimens(exercise)) {
            if (on_gpu && specimen.label != "solution") continue;
            proofs.push_back({exercise.name + " " + specimen.label + specimen.mistake,
                              std::bind_front(on_gpu ? time_on_gpu : mark_specimen, specimen)});
        }
    } catch (const InputError& error) {
        proofs.push_back(failed_proof(exercise.name, error.what()));
    }
}

// Every pair of which at least one is chosen.
void add_pairs(std::vector<Proof>& proofs, const std::vector<Exercise>& catalogue,
               const std::vector<const Exercise*>& chosen) {
    const auto is_chosen = [&](const Exercise& one) {
        return std::ranges::count(chosen, &one) > 0;
    };
    for (const Exercise& owner : catalogue) {
        std::vector<const Exercise*> others;
        for (const Exercise& other : catalogue) {
            if (&other != &owner && (is_chosen(owner) || is_chosen(other)) &&
                have_same_parameters(owner, other)) {
                others.push_back(&other);
            }
        }
        if (others.empty()) continue;
        proofs.push_back({owner.name + " starter elsewhere", [&owner, others](std::uint64_t seed) {
                              return try_starter_on(owner, others, seed);
                          }});
    }
}

// Prints a line for each, and returns how many were not as intended.
int attempt_all(const std::vector<Proof>& proofs, const VerifyOptions& options) {
    std::mutex printing;
    int failed = 0;
    share_out(proofs.size(), usable_cores(), [&](std::size_t i) {
        Verdict verdict;
        try {
            verdict = proofs[i].attempt(options.seed.value_or(fresh_seed()));
        } catch (const std::exception& error) {
            verdict.text = error.what();
        }
        const std::lock_guard lock(printing);
        failed += verdict.as_intended ? 0 : 1;
        fmt::print("{:<6} {}: {}\n", verdict.as_intended ? "ok" : "FAILED", proofs[i].subject,
                   trimmed(verdict.text));
        std::fflush(stdout);
    });
    return failed;
}

void write_sources(const std::vector<const Exercise*>& chosen, const std::string& folder) {
    make_folder(folder);
    for (const Exercise* exercise : chosen) {
        for (const Specimen& specimen : read_specimens(*exercise)) {
            write_text_file(folder + "/" + specimen.file(), specimen.source, Writing::update);
        }
    }
}

}  // namespace

int verify(const std::string& root, const VerifyOptions& options) {
    const Catalogue catalogue = survey_exercises(root);
    const std::vector<const Exercise*> chosen =
        options.names.empty()
            ? mapped(catalogue.exercises, [](const Exercise& exercise) { return &exercise; })
            : mapped(options.names, [&](const std::string& name) { return &catalogue.find(name); });
    if (!options.sources_folder.empty()) {
        if (options.seed) warn("--seed has no effect here: --sources marks nothing");
        write_sources(chosen, options.sources_folder);
        return 0;
    }
    if (options.on_gpu && gpu_compiler().empty()) {
        throw InputError("--gpu needs nvcc and a working card; see ./course doctor");
    }
    std::vector<Proof> proofs;
    for (const BrokenExercise& broken : catalogue.broken) {
        if (options.names.empty() || std::ranges::count(options.names, broken.name) > 0) {
            proofs.push_back(failed_proof(broken.name, broken.cause));
        }
    }
    for (const Exercise* exercise : chosen) add_specimens(proofs, *exercise, options.on_gpu);
    if (!options.on_gpu) add_pairs(proofs, catalogue.exercises, chosen);
    const int failed = attempt_all(proofs, options);
    fmt::print("{} of {} answers behave as intended\n", proofs.size() - failed, proofs.size());
    return failed == 0 ? 0 : 1;
}

}  // namespace warpbook::exercise
