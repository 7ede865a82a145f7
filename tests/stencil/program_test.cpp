#include "chapters/05_stencil/morphology/problem.hpp"
#include "common/io/png_writer.hpp"
#include "common/io/sample_picture.hpp"
#include "tests/display/virtual_screen.hpp"
#include "tests/stencil/images.hpp"

using namespace stencil;
using namespace warpbook;

TEST_CASE("the program opens a user's scan with a user's mask") {
    NEEDS_DEVICE();
    const ScratchFolder folder;
    const GreyImage image = noisy_image({45, 31});
    const std::string input = folder.file("扫描 1.png");
    write_png(input, image.size, 1, image.pixels.data());
    const std::string mask = folder.write("mask.csv", "1;1;0\r\n0;1;0\r\n0;0;0\r\n");
    const GreyImage expected =
        morphology::reference(image, {"open", parse_mask(mask), Border::wrap});

    for (const std::string& output : {folder.file("clean.png"), folder.file("clean.npy")}) {
        succeeded(run_chapter_program("stencil", {"--input", input, "--op", "open", "--mask", mask,
                                                  "--border", "wrap", "--output", output}));
        CHECK(read_grey_image(output).pixels == expected.pixels);
    }
}

TEST_CASE("bad options and files are refused with the cause") {
    const ScratchFolder folder;
    check_refused("stencil", {"--op", "sharpen"}, "erode, dilate");
    check_refused("stencil", {"--mask", "4x4"}, "must be odd");
    check_refused("stencil", {"--scale", "2"}, "--op zoom");
    check_refused("stencil", {"--check", "--input", folder.write("cut.pgm", "P5 9 9 255\nab")},
                  "cut.pgm");
    NEEDS_DEVICE();
    check_refused("stencil", {"--check", "--variant", "van-herk", "--mask", "disk:9"},
                  "only a rectangle");
}

TEST_CASE("the window shows before and after, drags its divider, and zooms to single pixels") {
    NEEDS_DEVICE();
    SKIP_IF_ANY(why_no_virtual_screen());
    const GreyImage before = sample_picture({1024, 768}, 1);
    const GreyImage after = morphology::reference(before, {});
    const VirtualScreen screen;
    const BackgroundProgram program =
        screen.start({WARPBOOK_BIN_DIR "/warpbook-stencil", "--paused"});

    // Whether, along one row of the screen, pixel x shows expected(x) for every x but the
    // divider's.
    constexpr int row = 600;
    const auto row_shows = [&](int divider, const std::function<Pixel(int)>& expected) {
        const Picture shot = screen.screenshot();
        for (int x = 0; x < 1024; ++x) {
            if (std::abs(x - divider) > 3 &&
                shot.pixels[row * shot.size.width + x].g != expected(x)) {
                return false;
            }
        }
        return true;
    };
    const auto divided_at = [&](int divider) {
        return row_shows(
            divider, [&](int x) { return (x < divider ? before : after).pixels[row * 1024 + x]; });
    };
    REQUIRE(eventually([&] { return divided_at(512); }));
    screen.xdotool(
        {"mousemove", "512", "100", "mousedown", "1", "mousemove", "200", "100", "mouseup", "1"});
    REQUIRE(eventually([&] { return divided_at(200); }));

    // Six notches of the wheel are eight times, about pixel (1, 1): the corner then shows that
    // pixel.
    screen.xdotool({"mousemove", "1", "1", "click", "--repeat", "6", "4"});
    const auto zoomed_in = [&] {
        const Picture shot = screen.screenshot();
        const auto at = [&](int x) { return shot.pixels[(row + 2) * shot.size.width + x].g; };
        for (int column = 30; column < 120; ++column) {
            if (at(8 * column + 2) != after.pixels[(row / 8 + 1) * 1024 + column + 1]) {
                return false;
            }
        }
        return true;
    };
    CHECK(eventually(zoomed_in));
}
