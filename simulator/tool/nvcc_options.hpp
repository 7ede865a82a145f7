#pragma once

// nvcc's command line, and g++'s too, since a Makefile may have warpsim-nvcc stand in for both.

#include <string>
#include <vector>

#include "options.hpp"

namespace warpsim {

// If the argument at `at` is such an option, steps to its last part and returns true. The few that
// matter change `options`. Throws InputError for one that cannot work.
bool take_nvcc_option(const std::vector<std::string>& arguments, size_t& at, Options& options);

}  // namespace warpsim
