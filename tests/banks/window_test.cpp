#include <map>

#include "chapters/04_banks/magnitude/problem.hpp"
#include "chapters/04_banks/stride/problem.hpp"
#include "common/cuda/check.hpp"
#include "common/io/npy.hpp"
#include "tests/display/virtual_screen.hpp"
#include "tests/support/ladder.hpp"

using namespace banks::stride;
using warpbook::Colour;

namespace {

// A user who moves one control.
struct Touch : warpbook::Panel {
    Touch(std::string name, int to) : control(std::move(name)), position(to) {}

    bool set(const char* label, int& value) const {
        value = control == label ? position : value;
        return control == label;
    }
    bool slider(const char* label, int& value, int, int, Scale) override {
        return set(label, value);
    }
    bool choice(const char* label, int& index, const std::vector<std::string>&) override {
        return set(label, index);
    }
    bool slider(const char*, float&, float, float) override { return false; }
    bool checkbox(const char*, bool&) override { return false; }
    bool button(const char*) override { return false; }
    void text(const std::string&) override {}
    void warning(const std::string&) override {}

    std::string control;
    int position;
};

bool shows(warpbook::Demo& demo, const Access& access, int step) {
    const warpbook::DeviceImage image = demo.image();
    std::vector<Colour> pixels(image.size.area());
    CUDA_CHECK(cudaMemcpy(pixels.data(), image.pixels, pixels.size() * sizeof(Colour),
                          cudaMemcpyDeviceToHost));
    return pixels == draw_access(access, step).pixels();
}

}  // namespace

TEST_CASE("the explorer's presets cost what the lesson says") {
    const std::map<std::string, int> conflicts{{"stride 2", 2},         {"stride 32", 32},
                                               {"[32][32] column", 32}, {"[16][16] column", 8},
                                               {"[16][17] row", 2},     {"[16][17] column", 2}};
    for (const Preset& preset : presets()) {
        INFO(preset.name);
        CHECK(preset.access.schedule().wavefronts ==
              (conflicts.contains(preset.name) ? conflicts.at(preset.name) : 1));
    }
}

TEST_CASE("the explorer's code says what it computes") {
    const Access tile{.indexing = Indexing::tile_column, .padding = 1, .width = 8, .side = 16};
    CHECK(tile.declaration() == "__shared__ float2 tile[16][17];");
    CHECK(tile.statement() == "value = tile[x][y];");
    CHECK(tile.request().address[18] == (2 * 17 + 1) * 8);

    const Access array{.stride = 8, .padding = 2, .store = true};
    CHECK(array.statement() == "cells[x * 8 + x * 8 / 32 * 2] = value;");
    CHECK(array.request().address[9] == (9 * 8 + 9 * 8 / 32 * 2) * 4);
}

TEST_CASE("the explorer follows its controls, and steps only when asked") {
    NEEDS_DEVICE();
    const auto demo = make_explorer({.stride = 2});
    demo->advance();
    CHECK(shows(*demo, {.stride = 2}, 0));
    CHECK_FALSE(shows(*demo, {.stride = 2}, 1));
    for (const int step : {1, 2, 0, 1}) {
        demo->step();
        CHECK(shows(*demo, {.stride = 2}, step));
    }
    for (Touch touch : {Touch("element", 4), Touch("banks", 1), Touch("preset", 4)}) {
        demo->controls(touch);
    }
    CHECK(shows(*demo, {.stride = 32, .width = 16, .banks = warpsim::Banks::sixteen}, 0));
    demo->reset();
    CHECK(shows(*demo, {.stride = 2}, 0));
}

TEST_CASE("an image dropped on magnitude's window keeps the panel's gain") {
    NEEDS_DEVICE();
    const ScratchFolder folder;
    std::uint8_t pixel = 200;
    warpbook::write_npy(folder.file("a.npy"), {1, 1}, &pixel);
    const auto demo = banks::magnitude::problem().demo({}, true);
    Touch gain("gain", 70);
    demo->controls(gain);
    demo->open(folder.file("a.npy"));
    demo->compute();
    CUDA_CHECK(cudaMemcpy(&pixel, demo->image().pixels, 1, cudaMemcpyDeviceToHost));
    CHECK(pixel == 70 * 200 / 2000);
}

TEST_CASE("N steps through the wavefronts in the explorer's window") {
    NEEDS_DEVICE();
    SKIP_IF_ANY(why_no_virtual_screen());
    const VirtualScreen screen({1920, 1080});
    const BackgroundProgram program = screen.start({WARPBOOK_BIN_DIR "/warpbook-banks"});
    for (const int step : {0, 1}) {
        const warpbook::Canvas canvas = draw_access({.stride = 2}, step);
        Picture picture{canvas.size(), {}};
        for (const Colour pixel : canvas.pixels()) {
            picture.pixels.push_back({pixel.red, pixel.green, pixel.blue});
        }
        REQUIRE(eventually([&] { return screen.shows(picture); }));
        screen.xdotool({"mousemove", "99", "99", "key", "n"});
    }
}
