#pragma once

// `warpsim nvcc`, which takes nvcc's place in a Makefile.

#include "options.hpp"

namespace warpsim {

// Makefiles look for the release in the second line.
inline constexpr const char* nvcc_version =
    "warpsim-nvcc: builds CUDA programs for the CPU, in place of nvcc\n"
    "Cuda compilation tools, release 13.0, V13.0.0\n";

// Makes what the options ask for. Returns 0, or with -run the program's exit status.
int act_as_nvcc(const Options& options);

}  // namespace warpsim
