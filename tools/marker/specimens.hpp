#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "tools/marker/catalogue.hpp"

// Answers whose marks are known in advance. They prove an exercise.

namespace warpbook::exercise {

struct Specimen {
    const Exercise* exercise;
    std::string label;  // "starter", "solution", "mistake1", "answer-one_block"
    std::string source;
    std::optional<ExpectedFailure> fails = {};  // or else it gets full marks
    std::string mistake = {};

    [[nodiscard]] std::string file() const { return exercise->name + "." + label + ".cu"; }
};

// An answer whose first line says what it deserves. Throws InputError if it does not.
Specimen read_specimen(const Exercise& exercise, const std::string& path);

// The starter, the solution, the mistakes, and the files of the exercise's answers folder.
std::vector<Specimen> read_specimens(const Exercise& exercise);

struct Verdict {
    bool as_intended = false;
    std::string text;
};

Verdict mark_specimen(const Specimen& specimen, std::uint64_t seed);

// Whether an answer to one could be called as an answer to the other.
bool have_same_parameters(const Exercise& one, const Exercise& other);

// Marks one exercise's starter as an answer to others. It must get full marks on none.
Verdict try_starter_on(const Exercise& owner, const std::vector<const Exercise*>& others,
                       std::uint64_t seed);

}  // namespace warpbook::exercise
