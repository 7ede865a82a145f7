#pragma once

#include <optional>
#include <string>

#include "tools/marker/judge.hpp"

// Runs an answer on each of a rubric's inputs, and tells which marks it passes.

namespace warpbook::exercise {

// Of the inputs on which goals are counted.
inline constexpr std::uint64_t fixed_seed = 1;

struct Fault {
    std::string message = {};                // "" if the result is right
    std::optional<std::size_t> output = {};  // the argument, if wrong values are the fault
};

Fault fault_in(const Call& call, const Outcome& outcome);

// The marks have their feedback, but no points yet.
Marks examine(const Rubric& rubric, const Program& program, const JudgeOptions& options);

}  // namespace warpbook::exercise
