#pragma once

#include <string>
#include <vector>

namespace warpsim {

// Translates a .cu file into the C++ file `output`. Headers that need translating too are written
// beside it, as output.1.hpp and so on; the others are used where they are. Returns the paths of
// all the files that it read. `program` lists the files that are linked together, where they are
// known.
std::vector<std::string> translate(const std::string& input, const std::string& output,
                                   const std::vector<std::string>& include_folders,
                                   const std::vector<std::string>& program = {});

// The little that clang's CUDA front end needs changed: spellings that only nvcc takes, and the
// refusals of what warpsim lacks. No line moves. `errors` are clang's from a first try, if any.
struct Adaptation {
    std::vector<std::pair<std::string, std::string>> files;  // The path and the new text.
    bool has_own_lerp;
};
Adaptation adapt_for_clang(const std::string& input,
                           const std::vector<std::string>& include_folders,
                           const std::string& errors);

// Whether translate() wrote this file, or it is empty.
bool is_translation(const std::string& path);

// The file, and every header of the user's that it includes, directly or not.
std::vector<std::string> files_reached(const std::string& path,
                                       const std::vector<std::string>& include_folders);

// Whether the file includes CUDA's runtime, itself or through the user's headers.
bool includes_cuda(const std::string& path, const std::vector<std::string>& include_folders);

// A rule in make's syntax, which tells a build system when to translate again.
std::string dependency_rule(const std::string& output, const std::vector<std::string>& inputs);

}  // namespace warpsim
