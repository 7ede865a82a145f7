#pragma once

#include <functional>
#include <string>

#include "common/display/input.hpp"

struct GLFWwindow;

namespace warpbook {

// A GLFW window with an OpenGL 3.3 core context, and its events. There is one at a time. Sizes
// and places are in real pixels, also where the desktop counts in larger units.
class DesktopWindow {
public:
    // Given the largest window that fits on the screen and the desktop's scale, says how large the
    // window is to be.
    using ChooseSize = std::function<Extent(Extent room, float scale)>;

    // It starts hidden. Throws Failure, with the reason, if it cannot be made.
    DesktopWindow(const std::string& title, const ChooseSize& choose_size);
    DesktopWindow(const DesktopWindow&) = delete;
    DesktopWindow& operator=(const DesktopWindow&) = delete;

    void show();

    [[nodiscard]] Extent size() const;

    // The desktop's own scale for this window: 2 on a typical HiDPI screen.
    [[nodiscard]] float content_scale() const;
    [[nodiscard]] bool minimised() const;
    [[nodiscard]] bool closed() const;

    void poll_events();
    void wait_for_event();
    InputQueue& input() { return input_; }

    void swap_buffers();

private:
    struct Library {
        Library();
        ~Library();
    };

    InputQueue input_;  // before the library, so that it outlives the window's callbacks
    Library library_;
    GLFWwindow* window_ = nullptr;
};

}  // namespace warpbook
