#pragma once

#include <string>

#include "common/exercise/problem.hpp"

namespace warpbook::exercise {

// What is known of a fault. gdb stops by the first of these that is set, or else in solve.
struct Suspect {
    std::string fault;  // a sentence; a finding's names the thread, the block and the element

    int line = 0;  // of a finding

    bool crashes = false;

    // A wrong value: the argument, and where in it the value lies.
    int argument = -1;
    int offset = 0;
    int bytes = 0;

    std::string kernel = {};  // the first that is launched
};

// Runs one call of an answer under gdb, on this terminal, and returns gdb's exit status. The answer
// is confined as for marking, but has no limits. Throws Failure if gdb cannot be started on it.
int run_in_gdb(const std::string& source, const std::string& shown_name, const Call& call,
               const Suspect& suspect);

}  // namespace warpbook::exercise
