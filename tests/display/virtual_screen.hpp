#pragma once

#include <functional>
#include <string>
#include <vector>

#include "common/io/image.hpp"
#include "tests/support/process.hpp"
#include "tools/shared/process.hpp"

using Picture = warpbook::Image<warpbook::Rgb>;

// Why no test can open a window here, or "" if they can. Pass it to SKIP_IF_ANY.
std::string why_no_virtual_screen();

// Asks again and again until the answer is yes, or a minute has gone by. A busy machine makes a
// test that is built on this slower, but does not fail it.
bool eventually(const std::function<bool()>& condition);

// A program that runs beside the test, and is stopped with it.
class BackgroundProgram {
public:
    explicit BackgroundProgram(const std::vector<std::string>& arguments);

    // What it has printed so far.
    [[nodiscard]] std::string out() const { return streams_.read("out"); }
    [[nodiscard]] std::string err() const { return streams_.read("err"); }

    bool running() { return process_.running(); }

    // Waits for it to end by itself. The status is -1 if it does not.
    Finished finish();

    // The processor time that it has used, in the kernel's ticks.
    [[nodiscard]] long ticks_used() const;

private:
    ScratchFolder streams_;
    warpbook::Process process_;
};

// An X server of the test's own (Xvfb), with no window manager: a window opens at the top left.
class VirtualScreen {
public:
    explicit VirtualScreen(warpbook::Extent size = {1600, 1000});

    // Starts a program on this screen, in folder(). Words such as "NAME=value" may come first.
    [[nodiscard]] BackgroundProgram start(const std::vector<std::string>& arguments) const;
    [[nodiscard]] const ScratchFolder& folder() const { return folder_; }

    // Works the keyboard and the mouse: {"key", "space"}, {"mousemove", "9", "9", "click", "1"}.
    void xdotool(const std::vector<std::string>& arguments) const;
    void resize_window(warpbook::Extent size) const;

    [[nodiscard]] Picture screenshot() const;

    // Whether the screen now holds exactly this picture, each pixel `zoom` times as wide and as
    // high, against the top edge and `left` pixels from the left one.
    [[nodiscard]] bool shows(const Picture& picture, int zoom = 1, int left = 0) const;

private:
    [[nodiscard]] std::vector<std::string> on_this_screen(
        const std::vector<std::string>& arguments) const;

    ScratchFolder folder_;
    ScratchFolder frame_buffer_;
    BackgroundProgram server_;
    std::string display_;
};
