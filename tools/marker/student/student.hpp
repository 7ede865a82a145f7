#pragma once

#include <cstdint>
#include <optional>
#include <string>

// The students' half of `./course exercise`. Each command returns the exit status, or throws
// InputError or Failure. `root` is the course's folder.

namespace warpbook::exercise {

int list_exercises(const std::string& root);
int start_exercise(const std::string& root, const std::string& name);
int give_hint(const std::string& root, const std::string& name);
int reset_exercise(const std::string& root, const std::string& name);

struct CheckOptions {
    std::string name;
    std::string file = {};  // by default the student's copy
    std::optional<std::uint64_t> seed = {};
};

int check_exercise(const std::string& root, const CheckOptions& options);

// Without a name, it begins with the next exercise to do. Ctrl-C ends the program.
int watch_answers(const std::string& root, const std::string& name);

}  // namespace warpbook::exercise
