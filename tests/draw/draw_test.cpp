#include <cmath>
#include <cstdlib>
#include <future>

#include "common/base/error.hpp"
#include "common/draw/chart.hpp"
#include "common/io/image.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"

using namespace warpbook;

namespace {

constexpr Colour black{0, 0, 0};
constexpr Colour red{255, 0, 0};

// How many pixels' worth of red a drawing leaves on black, between two columns.
template <class Draw>
double red_area(Draw draw, int from = 0, int to = 200) {
    Canvas canvas({200, 100}, black);
    draw(canvas);
    double sum = 0;
    for (int y = 0; y < 100; ++y) {
        for (int x = from; x < to; ++x) {
            sum += canvas.at(x, y).red / 255.0;
        }
    }
    return sum;
}

std::string labels(double low, double high, int most) {
    std::string all;
    for (const Tick& tick : round_ticks(low, high, most)) {
        all += tick.label + " ";
    }
    return all;
}

}  // namespace

TEST_CASE("shapes cover their true area, and are clipped") {
    const auto about = [](double area) { return Approx(area).epsilon(0.02); };
    CHECK(red_area([](Canvas& c) { c.fill({1.5f, 2.25f, 10, 4}, red); }) == about(40));
    CHECK(red_area([](Canvas& c) { c.fill({-1e6f, 90, 2e6f, 1e30f}, red); }) == about(2000));
    CHECK(red_area([](Canvas& c) { c.disc({0, 50}, 20, red); }) == about(M_PI * 200));
    CHECK(red_area([](Canvas& c) { c.line({90, 10}, {10, 70}, red, 2); }) == about(200 + M_PI));
    CHECK(red_area([](Canvas& c) { c.line({NAN, 0}, {9, NAN}, red); }) == 0);
    CHECK_THROWS_AS(Canvas({0, 5}), InputError);
}

TEST_CASE("text is aligned") {
    const auto area = [](Align align, int from) {
        const auto write = [&](Canvas& c) { c.text({100, 50}, "Hµ\xffH", {24, red, align}); };
        return red_area(write, from, from + 100);
    };
    CHECK((area(Align::left, 0) == 0 && area(Align::left, 100) > 50));
    CHECK((area(Align::centre, 0) > 25 && area(Align::centre, 100) > 25));
    CHECK((area(Align::right, 0) > 50 && area(Align::right, 100) == 0));
}

TEST_CASE("a missing or broken font is named") {
    const ScratchFolder fonts;
    setenv("WARPBOOK_FONTS", fonts.path().c_str(), 1);
    // A new thread looks for its fonts afresh.
    const auto measure = [] {
        return std::async(std::launch::async, text_width, "H", TextStyle{});
    };
    CHECK_THROWS_WITH(measure().get(), mentions("install fonts-dejavu-core"));
    fonts.write("DejaVuSans.ttf", "no font");
    CHECK_THROWS_WITH(measure().get(), mentions("DejaVuSans.ttf': it is not a TrueType font"));
    unsetenv("WARPBOOK_FONTS");
}

TEST_CASE("ticks are round") {
    CHECK(labels(0, 33, 5) == "0 10 20 30 ");
    CHECK(labels(-0.1, 0.3, 4) == "-0.1 0 0.1 0.2 0.3 ");
    CHECK(labels(0, 1.6e6, 4) == "0 0.5M 1M 1.5M ");
    CHECK(labels(1, 1, 4).empty());
}

TEST_CASE("bars are in proportion, and a chart stays in its rectangle") {
    const auto bars = [](double second) {
        return [=](Canvas& canvas) {
            const Chart chart{.y = {.high = 4}, .series = {{.y = {NAN, second}, .colour = red}}};
            draw_chart(canvas, {50, 0, 150, 100}, chart);
        };
    };
    const double axes = red_area(bars(0));
    const double one = red_area(bars(1)) - axes;
    CHECK(one > 300);
    CHECK(red_area(bars(3)) - axes == Approx(3 * one).epsilon(0.03));
    CHECK(red_area(bars(99), 0, 50) == 0);
}

TEST_CASE("sideways bars lie flat, the first at the top") {
    Canvas canvas({400, 200});
    const Chart chart{.series = {{.y = {1, 4}}}, .sideways = true};
    const auto place = draw_plot(canvas, {0, 0, 400, 150}, chart);
    CHECK((place(0, 3).y < place(1, 3).y && place(0, 3).x == place(1, 3).x));
    CHECK(canvas.at(place(1, 3.5).x, place(1, 3.5).y) == palette::series(0));
    CHECK(canvas.at(place(0, 3.5).x, place(0, 3.5).y) == palette::panel);
}

TEST_CASE("a canvas is saved as it is") {
    const ScratchFolder folder;
    Canvas canvas({3, 2}, black);
    canvas.at(2, 1) = {10, 20, 30};
    canvas.write_png(folder.file("a.png"));
    const Image<Rgb> saved = read_colour_image(folder.file("a.png"));
    CHECK(saved.size == canvas.size());
    CHECK(saved.pixels[5].b == 30);
    CHECK(saved.pixels[4].b == 0);
}
