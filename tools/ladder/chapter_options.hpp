#pragma once

#include "common/ladder/chapter.hpp"
#include "tools/ladder/command_line.hpp"

// Which options a chapter's program has, and which of them go together.

namespace warpbook {

// One run of a chapter's program.
struct Invocation {
    const Chapter& chapter;
    std::string problem_name;  // "" unless the user named one
    Request request;

    [[nodiscard]] const Problem& problem() const { return problem(problem_name); }
    [[nodiscard]] const Problem& problem(const std::string& name) const;
};

// Parsing the line then fills in `call`.
void add_options(CommandLine& line, Invocation& call);

// Gives these values to those of the problem's options, and --size, that have none yet.
void fill_in(Request& request, const Problem& problem, const Typed& values);

// Throws InputError now for what would otherwise fail after a long run.
void check_options(const Invocation& call);

// Gives a line to each option that has no effect on this run.
void note_unused_options(const Invocation& call);

}  // namespace warpbook
