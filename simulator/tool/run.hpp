#pragma once

#include "options.hpp"

namespace warpsim {

// Compiles in a temporary folder, runs the program, and returns its exit status.
int build_and_run(const Options& options);

// Compiles one .cu file for tracing.
void instrument(const Options& options);

}  // namespace warpsim
