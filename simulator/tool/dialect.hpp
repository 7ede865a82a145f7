#pragma once

// What a program that was written for nvcc takes for granted: C-style code, and a CUDA toolkit.

#include <string>
#include <vector>

namespace warpsim {

// Allows `register`, narrowing in braces, string literals as char* and the like.
inline constexpr const char* tolerant_flags[] = {
    "-Wno-narrowing", "-Wno-register", "-Wno-write-strings", "-Wno-deprecated", "-Wno-vla"};

// Lets the compiler use this processor's vector and fused multiply-add instructions. Without them
// on x86, each fmaf is a call into the C library.
std::vector<std::string> processor_flags();

// Whether -lNAME is one of NVIDIA's, which are never linked. warpsim's headers and runtime stand in
// for some, and code that uses another is refused at its own line.
bool is_cuda_library(const std::string& name);

// Whether a folder holds a real toolkit's headers, which must not be found before warpsim's.
bool is_toolkit_headers(const std::string& folder);

// Takes such folders out of CPATH, where a cluster's `module load cuda` puts them.
void hide_toolkit_in_environment();

// The stand-in headers are C++. So a .c file that includes one is compiled as C++, through this
// wrapper, which keeps its functions callable from C.
std::string wrapper_for_c(const std::string& path);

}  // namespace warpsim
