// What show_image and show_frame do in a program that `./course example` has built.

#define WARPBOOK_DISPLAY
#include "common/example.hpp"

#include "common/base/error.hpp"
#include "common/display/window.hpp"

namespace example {
namespace {

using namespace warpbook;

// The program's own loop computes the frames, so this only notes that the window wants the next.
struct Shown : Demo {
    DeviceImage picture;
    bool moving = false;
    bool wants_next = false;

    void advance() override { wants_next = moving; }
    void compute() override {}
    DeviceImage image() override { return picture; }
    [[nodiscard]] bool timed() const override { return false; }
    [[nodiscard]] bool animated() const override { return moving; }
    [[nodiscard]] bool resettable() const override { return false; }
};

}  // namespace

template <class Pixel>
bool show(const char* name, const Pixel* pixels, int width, int height, bool animated) try {
    static const std::string why = why_no_window();
    static Shown demo;
    // Never destroyed: when a program exits with its window open, OpenGL may shut down first.
    static auto& draw_frame = *new std::function<bool()>;

    const PixelFormat format = std::is_same_v<Pixel, float>    ? PixelFormat::scalar
                               : std::is_same_v<Pixel, uchar4> ? PixelFormat::rgba8
                                                               : PixelFormat::grey8;
    demo.picture = {pixels, {width, height}, format, 0, 0, 1, "value"};
    demo.moving = animated;
    fflush(stdout);  // or a pipe would hold the times back for as long as the window is open
    if (!why.empty()) {
        if (animated && wants_more_frames()) return true;
        save_a_still(demo, {name}, why);
        return false;
    }
    if (!draw_frame) draw_frame = open_window(demo, {name, frame_limit(0)});
    for (demo.wants_next = false; draw_frame();) {
        if (demo.wants_next) return true;
    }
    draw_frame = nullptr;
    return false;
} catch (const std::exception& error) {
    fprintf(stderr, "%s: %s\n", name, error.what());
    exit(dynamic_cast<const InputError*>(&error) != nullptr ? 2 : 1);
}

template bool show(const char*, const uchar4*, int, int, bool);
template bool show(const char*, const unsigned char*, int, int, bool);
template bool show(const char*, const float*, int, int, bool);

}  // namespace example
