#pragma once

#include <optional>
#include <string>

namespace warpbook::exercise {

// What a learning platform says in the name that it gives to a student's file or folder.
struct PlatformName {
    enum class Platform { canvas, moodle, blackboard };

    Platform platform = Platform::canvas;
    std::string student = {};  // the same for all of one student's files, and for nobody else's
    std::string name = {};     // the person's, as far as the platform tells
    std::string id = {};
    std::string late = {};      // "yes", "no", or "" where the platform does not tell
    std::string serial = {};    // a file's number or an attempt's time; the greater is the later
    std::string original = {};  // the student's own name for the file; "" for the platform's own
};

// Empty if the name follows the pattern of none of Canvas, Moodle and Blackboard.
std::optional<PlatformName> read_platform_name(const std::string& name);

}  // namespace warpbook::exercise
