#include "common/display/gl/desktop_window.hpp"

#include "common/display/gl/objects.hpp"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <algorithm>
#include <cmath>
#include <cstring>

#include "common/base/error.hpp"
#include "common/base/system.hpp"

namespace warpbook {
namespace {

using Verb = Command::Verb;

std::string glfw_error() {
    const char* words = nullptr;
    glfwGetError(&words);
    return words != nullptr ? words : "GLFW gave no reason";
}

void load_gl_functions() {
    glewExperimental = GL_TRUE;
    const GLenum result = glewInit();
    // On Wayland, GLEW loads all of OpenGL and then complains that there is no GLX to go with it.
    if (result != GLEW_OK && result != GLEW_ERROR_NO_GLX_DISPLAY) {
        throw Failure(std::string("GLEW cannot load OpenGL: ") +
                      reinterpret_cast<const char*>(glewGetErrorString(result)));
    }
    if (glGenBuffers == nullptr || glCreateProgram == nullptr || glGenVertexArrays == nullptr ||
        glDrawElementsBaseVertex == nullptr) {
        throw Failure("the graphics driver lacks functions of OpenGL 3.3");
    }
    glGetError();  // older GLEWs ask a core profile a question that it rejects
}

// 1 on X11. Wayland measures windows and the mouse in units of several pixels.
double pixels_per_unit(GLFWwindow* window) {
    int units = 0;
    int pixels = 0;
    glfwGetWindowSize(window, &units, nullptr);
    glfwGetFramebufferSize(window, &pixels, nullptr);
    return units > 0 && pixels > 0 ? static_cast<double>(pixels) / units : 1;
}

float usable_scale(float scale) {
    return scale > 0 ? std::clamp(scale, 1.0f, 4.0f) : 1;
}

bool on_wayland() {
#if GLFW_VERSION_MINOR >= 4
    return glfwGetPlatform() == GLFW_PLATFORM_WAYLAND;
#else
    // An older GLFW is built either for Wayland or for X11.
    return std::strstr(glfwGetVersionString(), "Wayland") != nullptr;
#endif
}

// In the desktop's units. Weston places a window by the size that it is made with, so one that
// grew afterwards would hang off the screen.
Extent first_size(const DesktopWindow::ChooseSize& choose_size) {
    Extent room;
    float scale = 1;
    if (GLFWmonitor* monitor = glfwGetPrimaryMonitor()) {
        glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &room.width, &room.height);
        glfwGetMonitorContentScale(monitor, &scale, nullptr);
    }
    if (room.width <= 0 || room.height <= 0) {
        room = {1280, 800};  // some remote desktops report no monitor
    }
    scale = usable_scale(scale);
    // Room for the title bar. A Wayland desktop does not say where its own bars are, not even to a
    // program that reaches it through X11.
    const Extent frame = variable("WAYLAND_DISPLAY").empty() ? Extent{0, 40} : Extent{80, 120};
    const Extent size =
        choose_size({std::max(1, static_cast<int>(room.width - frame.width * scale)),
                     std::max(1, static_cast<int>(room.height - frame.height * scale))},
                    scale);
    const float unit = on_wayland() ? scale : 1;
    return {static_cast<int>(std::ceil(size.width / unit)),
            static_cast<int>(std::ceil(size.height / unit))};
}

InputQueue& input_of(GLFWwindow* window) {
    return *static_cast<InputQueue*>(glfwGetWindowUserPointer(window));
}

// GLFW names keys by their place on a US keyboard; people go by the letter printed on them.
int as_printed(int key) {
    const bool printable = key >= GLFW_KEY_APOSTROPHE && key <= GLFW_KEY_GRAVE_ACCENT;
    const char* name = printable ? glfwGetKeyName(key, 0) : nullptr;
    return name != nullptr && *name >= 'a' && *name <= 'z' ? GLFW_KEY_A + (*name - 'a') : key;
}

std::optional<Command> command_for(int key) {
    switch (key) {
        case GLFW_KEY_SPACE:
            return Command{Verb::pause};
        case GLFW_KEY_N:
        case GLFW_KEY_RIGHT:
            return Command{Verb::step};
        case GLFW_KEY_R:
            return Command{Verb::reset};
        case GLFW_KEY_S:
            return Command{Verb::save};
        case GLFW_KEY_Q:
        case GLFW_KEY_ESCAPE:
            return Command{Verb::quit};
        case GLFW_KEY_UP:
            return Command{Verb::climb, -1};
        case GLFW_KEY_DOWN:
            return Command{Verb::climb, 1};
        default:
            if (key >= GLFW_KEY_1 && key <= GLFW_KEY_9) {
                return Command{Verb::pick, key - GLFW_KEY_1};
            }
            return std::nullopt;
    }
}

void on_key(GLFWwindow* window, int key, int /*scancode*/, int action, int modifiers) {
    const std::optional<Command> command = command_for(as_printed(key));
    if (!command || (modifiers & (GLFW_MOD_ALT | GLFW_MOD_SUPER)) != 0) return;
    // Holding the step key keeps stepping, but no faster than frames are drawn.
    InputQueue& input = input_of(window);
    if (action == GLFW_PRESS ||
        (action == GLFW_REPEAT && command->verb == Verb::step && input.empty())) {
        input.add(*command);
    }
}

void on_move(GLFWwindow* window, double x, double y) {
    const double factor = pixels_per_unit(window);
    input_of(window).move({static_cast<float>(x * factor), static_cast<float>(y * factor)});
}

void on_enter_or_leave(GLFWwindow* window, int entered) {
    InputQueue& input = input_of(window);
    if (entered == GLFW_FALSE && !input.latest().left && !input.latest().right) {
        input.move(Mouse{}.at);
    }
}

void on_button(GLFWwindow* window, int button, int action, int /*modifiers*/) {
    InputQueue& input = input_of(window);
    const bool down = action == GLFW_PRESS;
    input.set_buttons(button == GLFW_MOUSE_BUTTON_LEFT ? down : input.latest().left,
                      button == GLFW_MOUSE_BUTTON_RIGHT ? down : input.latest().right);
}

void on_wheel(GLFWwindow* window, double /*sideways*/, double notches) {
    input_of(window).turn_wheel(static_cast<float>(notches));
}

// A resize or an uncovered corner needs fresh frames, as any input does.
void on_refresh(GLFWwindow* window) {
    input_of(window).move(input_of(window).latest().at);
}

void on_drop(GLFWwindow* window, int count, const char** paths) {
    for (int i = 0; i < count; ++i) {
        input_of(window).add({Verb::open, 0, paths[i]});
    }
}

}  // namespace

DesktopWindow::Library::Library() {
    if (variable("DISPLAY").empty() && variable("WAYLAND_DISPLAY").empty()) {
        throw Failure("there is no display");
    }
    if (glfwInit() == GLFW_FALSE) {
        throw Failure("the display does not answer (" + glfw_error() + ")");
    }
}

DesktopWindow::Library::~Library() {
    glfwTerminate();  // this destroys the window too
}

DesktopWindow::DesktopWindow(const std::string& title, const ChooseSize& choose_size) {
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    glfwWindowHint(GLFW_ALPHA_BITS, 0);
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    const Extent size = first_size(choose_size);
    window_ = glfwCreateWindow(size.width, size.height, title.c_str(), nullptr, nullptr);
    if (window_ == nullptr) {
        throw Failure("the display has no OpenGL 3.3 (" + glfw_error() + ")");
    }
    glfwMakeContextCurrent(window_);
    load_gl_functions();

    glfwSetWindowUserPointer(window_, &input_);
    glfwSetKeyCallback(window_, on_key);
    glfwSetCursorPosCallback(window_, on_move);
    glfwSetCursorEnterCallback(window_, on_enter_or_leave);
    glfwSetMouseButtonCallback(window_, on_button);
    glfwSetScrollCallback(window_, on_wheel);
    glfwSetDropCallback(window_, on_drop);
    glfwSetWindowRefreshCallback(window_, on_refresh);
    glfwSetFramebufferSizeCallback(window_, [](GLFWwindow* same, int, int) { on_refresh(same); });
}

void DesktopWindow::show() {
    glfwShowWindow(window_);
    glfwSwapInterval(1);
}

Extent DesktopWindow::size() const {
    Extent size;
    glfwGetFramebufferSize(window_, &size.width, &size.height);
    return {std::max(1, size.width), std::max(1, size.height)};
}

float DesktopWindow::content_scale() const {
    float scale = 1;
    glfwGetWindowContentScale(window_, &scale, nullptr);
    return usable_scale(scale);
}

bool DesktopWindow::minimised() const {
    return glfwGetWindowAttrib(window_, GLFW_ICONIFIED) == GLFW_TRUE;
}

bool DesktopWindow::closed() const {
    return glfwWindowShouldClose(window_) == GLFW_TRUE;
}

void DesktopWindow::poll_events() {
    glfwPollEvents();
}

void DesktopWindow::wait_for_event() {
    glfwWaitEvents();
}

void DesktopWindow::swap_buffers() {
    glfwSwapBuffers(window_);
}

}  // namespace warpbook
