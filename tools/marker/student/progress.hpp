#pragma once

#include <map>
#include <optional>
#include <string>

// progress.json in the answers folder, as docs/exercises.md describes it. It is a convenience, so
// trouble with it is reported on stderr and stops nothing. Each change reads the file afresh under
// a lock, because `hint` may run in one terminal while `watch` runs in another.

namespace warpbook::exercise {

struct LastCheck {
    int points = 0;
    int max_points = 0;
    bool passed = false;
    std::string fingerprint = {};  // of the text that was marked
};

struct Progress {
    int hints_shown = 0;
    std::optional<LastCheck> last_check = {};
};

// By the exercise's name.
std::map<std::string, Progress> read_progress(const std::string& folder);

void record_hints(const std::string& folder, const std::string& name, int shown);
void record_check(const std::string& folder, const std::string& name, const LastCheck& check);
void forget_check(const std::string& folder, const std::string& name);

}  // namespace warpbook::exercise
