// The chapters' own programs, in real windows.

#include <utility>

#include "common/cuda/device.hpp"
#include "common/draw/colour.hpp"
#include "tests/display/virtual_screen.hpp"
#include "tests/support/catch.hpp"

using namespace warpbook;

namespace {

constexpr const char* heat = WARPBOOK_BIN_DIR "/warpbook-heat";
constexpr const char* raytrace = WARPBOOK_BIN_DIR "/warpbook-raytrace";
constexpr int panel_width = 380;

Picture output_of(const char* program, const std::string& size) {
    const ScratchFolder folder;
    succeeded(run_program({program, "--size", size, "--output", folder.file("a.png")}));
    return read_colour_image(folder.file("a.png"));
}

// A paused window, once it shows the pixels that --output writes.
struct PausedWindow {
    PausedWindow(const char* path, const std::string& size, int zoom = 1,
                 const std::string& setting = "WARPBOOK_UI_SCALE=")
        : first(output_of(path, size)),
          program(screen.start({setting, path, "--size", size, "--paused"})) {
        const bool shown =
            eventually([&] { return screen.shows(first, zoom) || !program.running(); });
        INFO(program.err());
        REQUIRE(program.running());
        REQUIRE(shown);
    }

    // Presses S, and reads the file that should appear.
    Picture save_as(const std::string& name) {
        screen.xdotool({"key", "s"});
        REQUIRE(eventually([&] { return program.err().find(name) != std::string::npos; }));
        return read_colour_image(screen.folder().file(name));
    }

    VirtualScreen screen;
    Picture first;
    BackgroundProgram program;
};

// Where the screen has the colour of recorded times, once a window has drawn its panel.
std::vector<std::size_t> recorded_ink(const VirtualScreen& screen,
                                      const std::vector<std::string>& command) {
    const auto places_of = [&](Rgb ink) {
        const Picture shot = screen.screenshot();
        std::vector<std::size_t> places;
        for (std::size_t i = 0; i < shot.pixels.size(); ++i) {
            if (shot.pixels[i] == ink) places.push_back(i);
        }
        return places;
    };
    const Rgb title{palette::text.red, palette::text.green, palette::text.blue};
    REQUIRE(eventually([&] { return places_of(title).empty(); }));  // the last window has gone
    BackgroundProgram program = screen.start(command);
    REQUIRE(eventually([&] { return !places_of(title).empty() || !program.running(); }));
    INFO(program.err());
    REQUIRE(program.running());
    std::vector<std::size_t> places;
    REQUIRE(
        eventually([&] { return std::exchange(places, places_of({134, 200, 150})) == places; }));
    return places;
}

}  // namespace

TEST_CASE("a window shows exactly the pixels that --output writes") {
    SKIP_IF_ANY(why_no_virtual_screen());
    const char* program = GENERATE(as<const char*>{}, heat, raytrace);
    CAPTURE(program);
    PausedWindow window(program, "531x277");
    CHECK(window.first.size == Extent{531, 277});
    CHECK(window.first.pixels !=
          std::vector<Rgb>(window.first.size.area(), window.first.pixels[0]));
    window.screen.xdotool({"key", "Escape"});
    succeeded(window.program.finish());
}

// Weston places a window by its first size, and leaves it there if it grows.
TEST_CASE("a window is made at the size that it is shown at") {
    SKIP_IF_ANY(why_no_virtual_screen());
    // By way of the loader's path, because LD_PRELOAD cannot hold a folder with a space in it.
    const VirtualScreen screen;
    BackgroundProgram program = screen.start(
        {"sh", "-c", R"(LD_LIBRARY_PATH=$0:$LD_LIBRARY_PATH LD_PRELOAD=libsize_spy.so exec "$@")",
         WARPBOOK_SIZE_SPY, heat, "--size", "531x277", "--paused", "--frames", "1"});
    CHECK_THAT(program.finish().err,
               mentions("made Warpbook: heat at " + std::to_string(531 + panel_width) + "x768"));
}

TEST_CASE("a small picture is magnified and follows the window's size") {
    SKIP_IF_ANY(why_no_virtual_screen());
    PausedWindow window(raytrace, "201x161", 4);
    window.screen.resize_window({1100 + panel_width, 5 * 161});
    CHECK(eventually([&] { return window.screen.shows(window.first, 5, (1100 - 5 * 201) / 2); }));
    window.screen.resize_window({1, 1});
    window.screen.xdotool({"key", "r"});
    CHECK(eventually([&] { return !window.screen.shows(window.first, 5, (1100 - 5 * 201) / 2); }));
    window.screen.resize_window({201 + panel_width, 600});
    CHECK(eventually([&] { return window.screen.shows(window.first); }));
}

TEST_CASE("a larger interface scale magnifies the picture and the panel") {
    SKIP_IF_ANY(why_no_virtual_screen());
    const PausedWindow window(raytrace, "401x300", 2, "WARPBOOK_UI_SCALE=2");
    const auto drawn = [&](int x) { return window.screen.screenshot().pixels[x] != Rgb{}; };
    CHECK(eventually([&] { return drawn(802 + 2 * panel_width - 1); }));
    CHECK_FALSE(drawn(802 + 2 * panel_width));

    check_ending(window.screen.start({"WARPBOOK_UI_SCALE=big", raytrace}).finish(), 2,
                 "WARPBOOK_UI_SCALE");
}

TEST_CASE("keys step and reset and save and resume and quit") {
    SKIP_IF_ANY(why_no_virtual_screen());
    PausedWindow window(heat, "531x277");
    const VirtualScreen& screen = window.screen;
    const std::string older = screen.folder().write("heat.png", "the user's own");

    screen.xdotool({"key", "n", "Right"});
    const Picture stepped = window.save_as("heat-2.png");
    CHECK((stepped.pixels != window.first.pixels));
    CHECK(eventually([&] { return screen.shows(stepped); }));
    CHECK(read_whole_file(older) == "the user's own");

    screen.xdotool({"key", "r"});
    CHECK(eventually([&] { return screen.shows(window.first); }));
    screen.xdotool({"key", "space"});
    CHECK(eventually([&] { return !screen.shows(window.first); }));
    screen.xdotool({"key", "q"});
    succeeded(window.program.finish());
}

TEST_CASE("the mouse paints heat on the picture but not from the panel") {
    SKIP_IF_ANY(why_no_virtual_screen());
    PausedWindow window(heat, "531x277");
    const VirtualScreen& screen = window.screen;
    screen.xdotool({"mousemove", "535", "2", "mousedown", "1", "mousemove", "500", "20", "mouseup",
                    "1", "key", "n"});
    const Picture plain = window.save_as("heat.png");
    screen.xdotool({"key", "r", "n"});
    CHECK((window.save_as("heat-2.png").pixels == plain.pixels));

    screen.xdotool({"key", "r", "click", "1", "key", "n"});
    const Picture painted = window.save_as("heat-3.png");
    const int under_mouse = 20 * 531 + 500;
    const int far_away = 257 * 531 + 30;
    CHECK(painted.pixels[under_mouse].g > plain.pixels[under_mouse].g + 100);
    CHECK(painted.pixels[far_away] == plain.pixels[far_away]);
    CHECK(eventually([&] { return screen.shows(painted); }));
}

TEST_CASE("a paused window goes to sleep") {
    SKIP_IF_ANY(why_no_virtual_screen());
    PausedWindow window(heat, "531x277");
    long ticks = -1;
    int quiet_polls = 0;
    CHECK(eventually([&] {
        const long now = window.program.ticks_used();
        quiet_polls = now == ticks ? quiet_polls + 1 : 0;
        ticks = now;
        return quiet_polls == 15;
    }));
    CHECK(window.program.running());
}

TEST_CASE("a window with --frames ends by itself at any size") {
    SKIP_IF_ANY(why_no_virtual_screen());
    const VirtualScreen screen;
    for (const char* size : {"1x1", "1x70000", "70000x1"}) {
        const Finished run =
            screen.start({heat, "--size", size, "--steps", "1", "--frames", "3"}).finish();
        CAPTURE(size);
        CHECK(run.status == 0);
        CHECK_THAT(run.err, mentions("3 frames drawn"));
    }
    const Finished paused = succeeded(
        screen
            .start({"WARPBOOK_INTEROP=off", raytrace, "--size", "9x9", "--frames", "6", "--paused"})
            .finish());
    CHECK_THAT(paused.err, mentions("6 frames drawn") && mentions("host copy"));
}

TEST_CASE("without a display the picture goes to a file") {
    if (!why_no_device().empty()) {
        return skip(why_no_device());
    }
    const ScratchFolder folder;
    const Finished run = succeeded(run_program({"env", "-C", folder.path(), "-u", "DISPLAY", "-u",
                                                "WAYLAND_DISPLAY", heat, "--size", "40x30"}));
    CHECK_THAT(run.out + run.err, mentions("heat.png"));
    CHECK(read_colour_image(folder.file("heat.png")).size == Extent{40, 30});
}

TEST_CASE("every ladder's window shows recorded times") {
    SKIP_UNLESS_LONG();
    SKIP_IF_ANY(why_no_virtual_screen());
    const VirtualScreen screen;
    for (const std::string problem :
         {"raytrace", "raytrace --mode lit", "heat", "heat --problem spin", "histogram",
          "banks --problem magnitude", "banks --problem transpose", "banks --problem matmul",
          "stencil --op dilate", "stencil --op box", "stencil --op sobel", "stencil --op gradient",
          "stencil --op coefficients", "stencil --op zoom"}) {
        INFO(problem);
        CHECK(recorded_ink(screen, {"sh", "-c", "exec \"$0\"" + problem + " --size 32x32 --paused",
                                    WARPBOOK_BIN_DIR "/warpbook-"})
                  .size() > 20);
    }
}

TEST_CASE("a window's recorded times are the recording's, for the standard case") {
    SKIP_IF_ANY(why_no_virtual_screen());
    const VirtualScreen screen;
    const auto shown = [&](const std::string& name, const std::string& milliseconds) {
        const std::string file = screen.folder().write(
            "card.json", R"({"device": "Card", "driver": "1", "toolkit": "2", "commit": "3",
                "rows": [{"variant": "fused", "kind": "rung", "verified": true, "case": ")" +
                             name + R"(", "median_ms": )" + milliseconds + "}]}");
        return recorded_ink(screen,
                            {"WARPBOOK_RESULTS=" + file, heat, "--size", "32x32", "--paused"});
    };
    const auto first = shown("heat-1024", "111");
    CHECK((shown("heat-1024", "111") == first));
    CHECK((shown("heat-1024", "888") != first));
    CHECK(shown("heat-8192", "111").empty());
}
