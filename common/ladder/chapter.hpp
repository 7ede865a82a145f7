#pragma once

#include "common/ladder/problem.hpp"

namespace warpbook {

// What a chapter's main.cpp supplies.
struct Chapter {
    std::string name;
    std::string summary;
    std::vector<Problem> problems;           // the first is the default
    const char* chooser = "--problem NAME";  // the option that picks one, if there are several
    std::string also_timed = {};             // by a --bench that names no problem and no rung
};

// Parses the command line and does what it says. Returns the exit status: 0 if all is well, 1 for a
// wrong result or a device failure, 2 for bad usage or bad input. It is in tools/ladder.
int run_chapter(const Chapter& chapter, int argc, char** argv);

}  // namespace warpbook
