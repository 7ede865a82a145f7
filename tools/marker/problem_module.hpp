#pragma once

#include <string>
#include <vector>

#include "common/base/extent.hpp"

// An exercise's own problem.cpp is no part of the marker, where one mistake in it would stop every
// exercise. It becomes a module, a small library that the marker loads while it runs. The module is
// first tried in another process, which may crash. Both results are kept in the build folder.

namespace warpbook::exercise {

struct ProblemModule {
    std::string file = {};
    std::vector<std::string> problems = {};   // their names
    std::vector<std::string> made_from = {};  // its sources and the headers that go with them
};

// The .cpp files in a folder, in the order of their names.
std::vector<std::string> sources_in(const std::string& folder);

// Of those files. Throws InputError if they do not compile or load.
ProblemModule build_module(const std::string& folder);

// Throws InputError if the problem throws, crashes or does not end at one of these sizes.
void try_problem(const ProblemModule& module, const std::string& problem,
                 const std::vector<Extent>& sizes);

// The rest is in problem.cpp, which warpbook-try-problem has too.

// The names of those in chapters/*/exercises/*.cpp.
std::vector<std::string> built_in_problems();

// What find_problem() calls a module's problem. No other problem has that name.
std::string name_in_module(const std::string& module_file, const std::string& problem);

// Loads the module. Throws InputError if that fails.
std::vector<std::string> problems_in_module(const std::string& module_file);

}  // namespace warpbook::exercise
