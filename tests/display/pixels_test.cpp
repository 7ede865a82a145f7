#include <algorithm>
#include <array>
#include <cmath>

#include "common/base/random.hpp"
#include "common/base/text.hpp"
#include "common/cuda/device.hpp"
#include "common/display/colour_map.hpp"
#include "common/display/compose.hpp"
#include "common/display/window.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"

using namespace warpbook;

namespace {

using Lab = std::array<double, 3>;

double linear_light(int level) {
    const double value = level / 255.0;
    return value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
}

// The way back from sRGB, with other matrices than those that the map is made with.
Lab to_oklab(Rgb colour) {
    const double r = linear_light(colour.r);
    const double g = linear_light(colour.g);
    const double b = linear_light(colour.b);
    const double l = std::cbrt(0.4122214708 * r + 0.5363325363 * g + 0.0514459929 * b);
    const double m = std::cbrt(0.2119034982 * r + 0.6806995451 * g + 0.1073969566 * b);
    const double s = std::cbrt(0.0883024619 * r + 0.2817188376 * g + 0.6299787005 * b);
    return {0.2104542553 * l + 0.7936177850 * m - 0.0040720468 * s,
            1.9779984951 * l - 2.4285922050 * m + 0.4505937099 * s,
            0.0259040371 * l + 0.7827717662 * m - 0.8086757660 * s};
}

double difference(Rgb first, Rgb second) {
    const Lab a = to_oklab(first);
    const Lab b = to_oklab(second);
    return std::hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);
}

std::vector<Rgb> composed(const DeviceImage& image, Extent size) {
    Composer composer;
    return mapped(composer.compose_to_host(image, size),
                  [](uchar4 pixel) { return Rgb{pixel.x, pixel.y, pixel.z}; });
}

std::vector<std::uint8_t> noise(std::size_t count) {
    Random random(count);
    std::vector<std::uint8_t> bytes(count);
    for (std::uint8_t& byte : bytes) {
        byte = static_cast<std::uint8_t>(random.bits());
    }
    return bytes;
}

}  // namespace

TEST_CASE("the colour map brightens at a steady rate in steps that look equal") {
    const auto& map = colour_map();
    const double darkest = to_oklab(map.front())[0];
    const double brightest = to_oklab(map.back())[0];
    CHECK(darkest < 0.2);
    CHECK(brightest > 0.95);
    const double usual_step = difference(map[120], map[136]);
    for (int i = 0; i < colour_map_size; ++i) {
        CAPTURE(i);
        const double lightness = std::lerp(darkest, brightest, i / 255.0);
        REQUIRE(to_oklab(map[i])[0] == Approx(lightness).margin(0.005));
        REQUIRE(difference(map[i], not_finite_colour) > 0.2);
        if (i >= 16) {  // single steps are lost in the rounding to 8 bits
            REQUIRE(difference(map[i - 16], map[i]) == Approx(usual_step).epsilon(0.08));
        }
    }
}

TEST_CASE("scalars go through the colour map and what is not finite stands out") {
    if (!why_no_device().empty()) {
        return skip(why_no_device());
    }
    const DeviceBuffer<float> values(
        std::vector<float>{-10, 41, 245, -3e38f, 3e38f, NAN, INFINITY, -INFINITY});
    DeviceImage image{values.data(), {8, 1}, PixelFormat::scalar, 0, -10, 245};
    const auto& map = colour_map();
    const Rgb odd = not_finite_colour;
    CHECK(composed(image, image.size) ==
          std::vector<Rgb>{map[0], map[51], map[255], map[0], map[255], odd, odd, odd});

    image.high = image.low;
    CHECK(composed(image, image.size) ==
          std::vector<Rgb>{map[0], map[0], map[0], map[0], map[0], odd, odd, odd});
}

TEST_CASE("a shrunken picture averages what it covers up to the last row and column") {
    if (!why_no_device().empty()) {
        return skip(why_no_device());
    }
    const DeviceBuffer<std::uint8_t> levels(
        std::vector<std::uint8_t>{0, 100, 10, 10, 40, 255, 100, 0, 10, 10, 40, 255});
    const DeviceImage image{levels.data(), {5, 2}, PixelFormat::grey8, 6};
    CHECK(composed(image, {2, 1}) == std::vector<Rgb>{{50, 50, 50}, {20, 20, 20}});

    std::vector<std::uint8_t> halves(3'000'000, 7);
    std::fill(halves.begin() + 1'500'000, halves.end(), 200);
    const DeviceBuffer<std::uint8_t> line(halves);
    const std::vector<Rgb> expected{{7, 7, 7}, {7, 7, 7}, {200, 200, 200}, {200, 200, 200}};
    CHECK(composed({line.data(), {1, 3'000'000}, PixelFormat::grey8}, {1, 4}) == expected);
    CHECK(composed({line.data(), {3'000'000, 1}, PixelFormat::grey8}, {4, 1}) == expected);
}

TEST_CASE("a saved colour picture holds every pixel and none of the padding") {
    if (!why_no_device().empty()) {
        return skip(why_no_device());
    }
    const Extent size =
        GENERATE(Extent{1, 1}, Extent{17, 33}, Extent{601, 504}, Extent{270'001, 2});
    const int pitch = size.width + 3;
    const std::vector<std::uint8_t> bytes = noise(Extent{pitch, size.height}.area() * 4);
    const DeviceBuffer<std::uint8_t> pixels(bytes);
    const ScratchFolder folder;
    write_png({pixels.data(), size, PixelFormat::rgba8, pitch}, folder.file("a.png"));

    const Image<Rgb> saved = read_colour_image(folder.file("a.png"));
    REQUIRE(saved.size == size);
    int wrong = 0;
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            const std::uint8_t* pixel = &bytes[4 * (y * pitch + x)];
            wrong += saved.pixels[y * size.width + x] != Rgb{pixel[0], pixel[1], pixel[2]};
        }
    }
    CHECK(wrong == 0);
}

TEST_CASE("a grey picture is saved as a grey PNG however tall it is") {
    if (!why_no_device().empty()) {
        return skip(why_no_device());
    }
    const Extent size = GENERATE(Extent{17, 33}, Extent{1, 3'000'000});
    const std::vector<std::uint8_t> levels = noise(size.area());
    const DeviceBuffer<std::uint8_t> pixels(levels);
    const ScratchFolder folder;
    write_png({pixels.data(), size, PixelFormat::grey8}, folder.file("a.png"));

    constexpr int colour_type = 25;  // its place in the file; 0 means grey
    CHECK(read_whole_file(folder.file("a.png"))[colour_type] == 0);
    const bool same = read_grey_image(folder.file("a.png")).pixels == levels;
    CHECK(same);
}

TEST_CASE("a picture's name is one that no file has") {
    const ScratchFolder folder;
    CHECK(unused_picture_name(folder.file("heat")) == folder.file("heat.png"));
    folder.write("heat.png", "");
    folder.write("heat-2.png", "");
    CHECK(unused_picture_name(folder.file("heat")) == folder.file("heat-3.png"));
}
