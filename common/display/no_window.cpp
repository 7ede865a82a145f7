// Stands in for the folder gl/ in a build without OpenGL.

#include "common/base/error.hpp"
#include "common/display/window.hpp"

namespace warpbook {

std::string why_no_window() {
    return "this build has no windows (they need GLFW, GLEW and Dear ImGui, and WARPBOOK_WINDOWS "
           "not set to OFF)";
}

std::function<bool()> open_window(Demo& /*demo*/, const WindowOptions& /*options*/) {
    throw Failure("cannot open a window: " + why_no_window());
}

}  // namespace warpbook
