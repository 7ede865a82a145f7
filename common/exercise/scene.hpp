#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "common/exercise/problem.hpp"

// A problem's random input tests an answer well, but is only noise to look at. A scene is the input
// that `./course exercise show` uses in its place. No mark depends on it, and a problem needs none.

namespace warpbook::exercise {

struct Scene {
    // Makes a call with the same parameters as the problem's. In an animation, `last` holds the
    // bytes of the first output of the frame before; otherwise it is empty.
    //
    // The values that the call expects need not be the right ones. They set the scale of the
    // colours, or if they are all equal, leave that to the answer's own.
    Call (*make)(const std::vector<std::uint8_t>& last);

    // What those values are, if they are to be drawn beside the answer's.
    enum class Beside { nothing, input, expected };
    Beside beside = Beside::nothing;

    bool is_animated = false;
};

// By the name of the problem. It is visible so that a teacher's module shares the marker's.
[[gnu::visibility("default")]] inline std::multimap<std::string, Scene>& scenes() {
    static std::multimap<std::string, Scene> all;
    return all;
}

struct AddScene {
    AddScene(const char* problem, Scene scene) { scenes().emplace(problem, scene); }
};

}  // namespace warpbook::exercise
