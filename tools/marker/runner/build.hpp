#pragma once

#include <string>

#include "tools/marker/runner.hpp"
#include "tools/shared/scratch_folder.hpp"

namespace warpbook::exercise {

// What the compiler knows the answer as. The student's name for it could be any text at all.
inline constexpr const char* answer_file = "warpbook_answer.cu";
inline constexpr const char* program_file = "program";

// For an answer's environment. A grid that is sized from the device is then as large as on an H100.
inline constexpr const char* like_a_card = "WARPSIM_MULTIPROCESSORS=132";

// Makes program_file in the folder. Returns the compiler's complaint, or "".
std::string build_answer(const ScratchFolder& folder, const std::string& source,
                         Program::Target target);

// The same for gdb: as plain C++, not optimised, and with the answer in a file of the given name.
std::string build_for_debugging(const ScratchFolder& folder, const std::string& source,
                                const std::string& name);

// The arguments as the driver reads them.
std::string encode(const Call& call);

// A tool's text without the paths of the folder or advice that an answer cannot follow, and with
// the answer called by the given name.
std::string for_student(std::string text, const ScratchFolder& folder,
                        const std::string& shown_name);

// This process's environment, for a card's tools.
std::vector<std::string> whole_environment();

}  // namespace warpbook::exercise
