#include "tests/display/virtual_screen.hpp"

#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <ctime>
#include <stdexcept>

#include "common/base/text.hpp"
#include "common/cuda/device.hpp"
#include "common/display/window.hpp"

using namespace warpbook;

std::string why_no_virtual_screen() {
    if (!WARPBOOK_HAS_WINDOWS) {
        return why_no_window();
    }
    for (const std::string tool : {"Xvfb", "xdotool"}) {
        if (run_program({tool, "-help"}).status == 127) {
            return tool + " is not installed";
        }
    }
    return why_no_device();
}

bool eventually(const std::function<bool()>& condition) {
    const std::time_t deadline = std::time(nullptr) + 60;
    while (!condition()) {
        if (std::time(nullptr) > deadline) {
            return false;
        }
        usleep(20'000);
    }
    return true;
}

// SIGTERM lets an X server remove its lock file.
BackgroundProgram::BackgroundProgram(const std::vector<std::string>& arguments)
    : process_({.words = arguments,
                .streams = {"/dev/null", streams_.file("out"), streams_.file("err")},
                .stop_signal = SIGTERM}) {}

Finished BackgroundProgram::finish() {
    return {eventually([&] { return !running(); }) ? process_.wait() : -1, out(), err()};
}

long BackgroundProgram::ticks_used() const {
    // After the name in brackets come eleven other fields, then user time and system time.
    const std::string line = read_whole_file("/proc/" + std::to_string(process_.id()) + "/stat");
    std::size_t at = line.rfind(')');
    for (int field = 0; field < 12; ++field) {
        at = line.find(' ', at) + 1;
    }
    return std::stol(line.substr(at)) + std::stol(line.substr(line.find(' ', at)));
}

// The server picks a free display itself, and prints its number once it is ready.
VirtualScreen::VirtualScreen(Extent size)
    : server_({"Xvfb", "-displayfd", "1", "-screen", "0", to_string(size) + "x24", "-fbdir",
               frame_buffer_.path(), "-nolisten", "tcp", "-nocursor", "-noreset"}) {
    eventually([&] { return server_.out().ends_with('\n') || !server_.running(); });
    const std::string number = server_.out();
    if (!number.ends_with('\n')) {
        throw std::runtime_error("Xvfb did not start: " + server_.err());
    }
    display_ = number.substr(0, number.size() - 1);
}

std::vector<std::string> VirtualScreen::on_this_screen(
    const std::vector<std::string>& arguments) const {
    std::vector<std::string> words = {"env", "-C", folder_.path()};
    for (const char* variable : {"WAYLAND_DISPLAY", "WARPBOOK_UI_SCALE"}) {
        words.insert(words.end(), {"-u", variable});
    }
    words.insert(words.end(), {"XDG_SESSION_TYPE=x11", "DISPLAY=:" + display_});
    words.insert(words.end(), arguments.begin(), arguments.end());
    return words;
}

BackgroundProgram VirtualScreen::start(const std::vector<std::string>& arguments) const {
    return BackgroundProgram(on_this_screen(arguments));
}

void VirtualScreen::xdotool(const std::vector<std::string>& arguments) const {
    std::vector<std::string> words = on_this_screen({"xdotool"});
    words.insert(words.end(), arguments.begin(), arguments.end());
    if (const Finished result = run_program(words); result.status != 0) {
        throw std::runtime_error("xdotool failed: " + result.err);
    }
}

void VirtualScreen::resize_window(Extent size) const {
    xdotool({"search", "--onlyvisible", "--name", "^Warpbook", "windowsize",
             std::to_string(size.width), std::to_string(size.height)});
}

// Xvfb keeps its screen in a file, in the XWD format: a header of big-endian 32-bit numbers, a
// colour table, then the pixels.
Picture VirtualScreen::screenshot() const {
    const std::string path = frame_buffer_.file("Xvfb_screen0");
    std::FILE* file = std::fopen(path.c_str(), "rb");
    if (file == nullptr) {
        throw std::runtime_error("cannot read " + path);
    }
    unsigned char header[100] = {};
    bool whole = std::fread(header, sizeof header, 1, file) == 1;
    const auto field = [&](int index) {
        const unsigned char* bytes = header + 4 * index;
        return bytes[0] << 24 | bytes[1] << 16 | bytes[2] << 8 | bytes[3];
    };
    const Extent size{field(4), field(5)};
    const int table_bytes = 12 * field(19);
    std::vector<std::uint32_t> words(size.area());
    whole = whole && std::fseek(file, field(0) + table_bytes, SEEK_SET) == 0 &&
            std::fread(words.data(), 4, words.size(), file) == words.size();
    std::fclose(file);
    if (!whole || field(12) != 4 * size.width) {
        throw std::runtime_error(path + " does not hold a screen of 32-bit pixels");
    }
    Picture screen{size, std::vector<Rgb>(size.area())};
    for (std::size_t i = 0; i < words.size(); ++i) {
        screen.pixels[i] = {static_cast<std::uint8_t>(words[i] >> 16),
                            static_cast<std::uint8_t>(words[i] >> 8),
                            static_cast<std::uint8_t>(words[i])};
    }
    return screen;
}

bool VirtualScreen::shows(const Picture& picture, int zoom, int left) const {
    const Picture screen = screenshot();
    const Extent covered{picture.size.width * zoom, picture.size.height * zoom};
    if (left + covered.width > screen.size.width || covered.height > screen.size.height) {
        return false;
    }
    for (int y = 0; y < covered.height; ++y) {
        for (int x = 0; x < covered.width; ++x) {
            if (screen.pixels[y * screen.size.width + left + x] !=
                picture.pixels[y / zoom * picture.size.width + x / zoom]) {
                return false;
            }
        }
    }
    return true;
}
