// The course's own exercises, marked on answers whose marks are known.

#include <filesystem>

#include "common/base/parallel.hpp"
#include "tests/support/catch.hpp"
#include "tools/marker/specimens.hpp"

using namespace warpbook;
using namespace warpbook::exercise;

namespace {

const std::vector<Exercise>& course() {
    static const std::vector<Exercise> exercises = read_catalogue(WARPBOOK_SOURCE_DIR);
    return exercises;
}

std::string lack_of_solutions() {
    return std::filesystem::exists(course().front().solution_file()) ? ""
                                                                     : "a handout has no solutions";
}

void check_marks(const std::vector<Specimen>& specimens) {
    REQUIRE(!specimens.empty());
    std::vector<Verdict> verdicts(specimens.size());
    share_out(specimens.size(), usable_cores(), [&](std::size_t i) {
        try {
            verdicts[i] = mark_specimen(specimens[i], 1);
        } catch (const std::exception& error) {
            verdicts[i].text = error.what();
        }
    });
    for (std::size_t i = 0; i < specimens.size(); ++i) {
        INFO(specimens[i].file() << specimens[i].mistake << ": " << verdicts[i].text);
        CHECK(verdicts[i].as_intended);
    }
}

std::vector<Specimen> specimens_labelled(const std::string& start) {
    std::vector<Specimen> found;
    for (const Exercise& exercise : course()) {
        for (const Specimen& specimen : read_specimens(exercise)) {
            if (specimen.label.starts_with(start)) found.push_back(specimen);
        }
    }
    return found;
}

}  // namespace

TEST_CASE("every exercise has hints, mistakes, a large size, and right and lazy answers") {
    SKIP_IF_ANY(lack_of_solutions());
    for (const Exercise& exercise : course()) {
        INFO(exercise.name);
        int mistakes = 0;
        int right = 0;
        int lazy = 0;
        for (const Specimen& specimen : read_specimens(exercise)) {
            mistakes += specimen.label.starts_with("mistake") ? 1 : 0;
            if (specimen.label.starts_with("answer")) ++(specimen.fails ? lazy : right);
        }
        CHECK(read_hints(exercise).size() >= 2);
        CHECK(exercise.rubric.large_size.has_value());
        CHECK(mistakes >= 1);
        CHECK(right >= 3);
        CHECK(lazy >= 3);
    }
}

TEST_CASE("every solution gets full marks") {
    SKIP_IF_ANY(lack_of_solutions());
    check_marks(specimens_labelled("solution"));
}

TEST_CASE("every starter fails as intended") {
    SKIP_UNLESS_LONG();
    SKIP_IF_ANY(lack_of_solutions());
    check_marks(specimens_labelled("starter"));
}

TEST_CASE("answers that are easy to mark wrongly get the mark on their first line") {
    SKIP_IF_ANY(lack_of_solutions());
    std::vector<Specimen> specimens;
    for (const auto& file :
         std::filesystem::directory_iterator(WARPBOOK_SOURCE_DIR "/tests/exercise/answers")) {
        const std::string name = file.path().filename();
        specimens.push_back(
            read_specimen(find_exercise(course(), name.substr(0, name.find("__"))), file.path()));
    }
    check_marks(specimens);
}

TEST_CASE("every mistake fails as intended") {
    SKIP_UNLESS_LONG();
    SKIP_IF_ANY(lack_of_solutions());
    check_marks(specimens_labelled("mistake"));
}

TEST_CASE("right answers unlike the solution get full marks, and lazy ones get less") {
    SKIP_UNLESS_LONG();
    SKIP_IF_ANY(lack_of_solutions());
    check_marks(specimens_labelled("answer"));
}

TEST_CASE("no starter gives another exercise away") {
    SKIP_UNLESS_LONG();
    for (const Exercise& owner : course()) {
        std::vector<const Exercise*> others;
        for (const Exercise& other : course()) {
            if (&other != &owner && have_same_parameters(owner, other)) others.push_back(&other);
        }
        if (others.empty()) continue;
        const Verdict verdict = try_starter_on(owner, others, 1);
        INFO(owner.name << ": " << verdict.text);
        CHECK(verdict.as_intended);
    }
}
