#include <cmath>
#include <limits>
#include <numbers>

#include "chapters/05_stencil/bicubic/problem.hpp"
#include "tests/stencil/images.hpp"

using namespace stencil;
using namespace warpbook;

namespace {

using Names = std::vector<std::string>;

// Returns the rungs that declined.
Names check_op(const std::string& op, Extent size, Border border, double scale = 1) {
    const GreyImage image = noisy_image(size);
    const Settings settings{.op = op, .border = border, .scale = scale};
    return check_every_rung([&] { return bicubic::make_trial(image, settings); });
}

std::vector<float> table_of(const GreyImage& image, int channels, Border border = Border::clamp) {
    const DevicePicture in(image);
    const DeviceBuffer<float> table(image.size.area() * channels);
    bicubic::TableJob job{in.source(border), table.data(), channels};
    Selection(entries_for(job), "").run_and_wait();
    return table.download();
}

GreyImage zoomed(const GreyImage& image, double scale, Border border = Border::clamp,
                 const std::string& rung = "") {
    return result_of(*bicubic::make_trial(image, {.op = "zoom", .border = border, .scale = scale}),
                     rung);
}

}  // namespace

TEST_CASE("every bicubic rung is right for every border, around the edges of its tile") {
    NEEDS_DEVICE();
    for (const Extent size :
         {Extent{1, 1}, {2, 3}, {31, 7}, {32, 8}, {33, 9}, {34, 10}, {65, 17}}) {
        for (const Border border : all_borders) {
            CHECK(check_op("gradient", size, border).empty());
            CHECK(check_op("coefficients", size, border).empty());
            for (const double scale : {0.01, 0.7, 1.0, 1.5, 3.3}) {
                CHECK(check_op("zoom", size, border, scale).empty());
            }
        }
    }
}

TEST_CASE("every bicubic rung is right at awkward sizes") {
    NEEDS_DEVICE();
    int turn = 0;
    for (const Extent size : awkward_sizes(2, 150)) {
        for (const char* op : {"gradient", "coefficients", "zoom"}) {
            CHECK(check_op(op, size, all_borders[turn++ % 4], 1.1).empty());
        }
    }
}

TEST_CASE("bicubic textures are right up to their limits, and decline past them") {
    NEEDS_DEVICE();
    const int widest = device_attribute(cudaDevAttrMaxTexture2DLinearWidth);
    CHECK(check_op("gradient", {widest - 1, 1}, Border::wrap).empty());
    CHECK(check_op("gradient", {widest - 1, 1}, Border::mirror).empty());
    CHECK(check_op("gradient", {widest + 1, 1}, Border::zero) == Names{"texture"});
    CHECK(check_op("zoom", {65535, 1}, Border::wrap, 1.3).empty());
    CHECK(check_op("zoom", {65536, 1}, Border::wrap, 0.3) == Names{"bilinear"});
}

TEST_CASE("bicubic rungs take an image taller than a grid") {
    NEEDS_DEVICE();
    const Extent tall{2, on_simulator ? tall_rows : 8 * tall_rows};
    CHECK(check_op("gradient", tall, Border::wrap) == Names{"texture"});
    CHECK(check_op("coefficients", tall, Border::mirror) == Names{"texture"});
    CHECK(check_op("zoom", tall, Border::clamp, 1.5) == Names{"bilinear"});
    CHECK(check_op("zoom", {1, tall_rows / 2}, Border::wrap, 2.1).empty());
}

TEST_CASE("a bicubic patch passes through its four pixels") {
    NEEDS_DEVICE();
    const GreyImage image = noisy_image({9, 5});
    for (const Border border : all_borders) {
        const Source source = on_host(image, border);
        const auto table = table_of(image, 16, border);
        for (std::size_t i = 0; i < image.size.area(); ++i) {
            for (const int corner : {0, 1, 2, 3}) {
                const int u = corner % 2;
                const int v = corner / 2;
                CHECK(bicubic::evaluate(&table[16 * i], u, v) == source.at(i % 9 + u, i / 9 + v));
            }
        }
    }
}

TEST_CASE("gradients and patches reproduce a quadratic in the interior") {
    NEEDS_DEVICE();
    const auto f = [](double x, double y) { return 2 * x * x - x * y + y * y + 3 * x + y + 7; };
    const GreyImage image = drawn({9, 8}, f);
    const auto gradients = table_of(image, 3);
    const auto patches = table_of(image, 16);
    for (int y = 1; y < 6; ++y) {
        for (int x = 1; x < 7; ++x) {
            const std::size_t i = y * 9 + x;
            CHECK(gradients[3 * i] == 4 * x - y + 3);
            CHECK(gradients[3 * i + 1] == 2 * y - x + 1);
            CHECK(gradients[3 * i + 2] == -1);
            CHECK(bicubic::evaluate(&patches[16 * i], 0.25f, 0.625f) == f(x + 0.25, y + 0.625));
        }
    }
}

TEST_CASE("a whole zoom keeps every input pixel, however wide the image") {
    NEEDS_DEVICE();
    const GreyImage image = noisy_image({40000, 1});
    const GreyImage large = zoomed(image, 3);
    REQUIRE(large.size == Extent{120000, 3});
    const GreyImage kept =
        drawn(image.size, [&](std::size_t x, int) { return large.pixels[3 * x]; });
    CHECK((kept.pixels == image.pixels));
}

TEST_CASE("zoom rounds to nearest, and saturates beside a sharp edge") {
    NEEDS_DEVICE();
    const GreyImage row = zoomed({{4, 1}, {0, 0, 255, 255}}, 2);
    CHECK(std::vector<int>(row.pixels.begin(), row.pixels.begin() + 8) ==
          std::vector<int>{0, 0, 0, 128, 255, 255, 255, 255});
}

// The lesson quotes these figures.
TEST_CASE("bicubic zoom is closer to a smooth function than bilinear") {
    NEEDS_DEVICE();
    const auto error_of = [](const std::string& rung, double period) {
        const auto wave = [&](double x, double y) {
            const double step = 2 * std::numbers::pi / period;
            return 128 + 100 * std::sin(step * x) * std::sin(step * y);
        };
        const GreyImage large = zoomed(drawn({16, 16}, wave), 8, Border::wrap, rung);
        double squares = 0;
        for (int y = 0; y < 128; ++y) {
            for (int x = 0; x < 128; ++x) {
                squares += std::pow(large.pixels[y * 128 + x] - wave(x / 8.0, y / 8.0), 2);
            }
        }
        return std::sqrt(squares / large.size.area());
    };
    struct Figure {
        double period, bicubic, bilinear;  // errors are root mean squares, in grey levels
    };
    for (const Figure figure : {Figure{4, 7.2, 17.9}, {8, 0.7, 5.0}, {16, 0.4, 1.5}}) {
        CHECK(std::abs(error_of("", figure.period) - figure.bicubic) < 0.06);
        CHECK(std::abs(error_of("bilinear", figure.period) - figure.bilinear) < 0.15);
    }
}

TEST_CASE("zoom rounds its size, and bicubic limits are stated") {
    CHECK(bicubic::zoomed_size({5, 3}, 1.5) == Extent{8, 5});
    CHECK(bicubic::zoomed_size({500, 3}, 0.01) == Extent{5, 1});
    CHECK(bicubic::zoomed_size({1, 1}, 16384) == Extent{16384, 16384});
    for (const double scale : {0.0, -2.0, std::nan(""), std::numeric_limits<double>::infinity()}) {
        CHECK_THROWS_WITH(bicubic::zoomed_size({5, 3}, scale), mentions("positive"));
    }
    for (const double scale : {16385.0, 1e300}) {
        CHECK_THROWS_WITH(bicubic::zoomed_size({1, 1}, scale), mentions("limit"));
    }
    CHECK(bicubic::table_bytes({16384, 8192}, 16) == bicubic::max_table_bytes);
    CHECK_THROWS_WITH(bicubic::table_bytes({16384, 8193}, 16), mentions("limit"));
}

TEST_CASE("the program writes gradients, coefficients and zooms") {
    NEEDS_DEVICE();
    const ScratchFolder folder;
    const std::string input = folder.write("ramp.pgm", "P2 3 2 255 0 1 4 2 3 9\n");
    const auto written = [&](const std::string& op, const std::string& name) {
        const std::string path = folder.file(name);
        succeeded(run_chapter_program("stencil", {"--input", input, "--op", op, "--output", path}));
        return read_whole_file(path);
    };
    CHECK_THAT(written("gradient", "a.npy"), mentions("<f4") && mentions("(2, 3, 3"));
    CHECK_THAT(written("coefficients", "b.npy"), mentions("<f4") && mentions("(2, 3, 16"));
    CHECK_THAT(written("zoom", "c.npy"), mentions("u1") && mentions("(8, 12"));
    CHECK_THAT(written("gradient", "d.csv"),
               mentions("x,y,fx,fy,fxy") && mentions("\n1,1,3.5,1,0.75"));
    CHECK_THAT(written("coefficients", "e.csv"), mentions("x,y,u0v0,u1v0"));
    written("coefficients", "f.png");
    CHECK(read_grey_image(folder.file("f.png")).size == Extent{3, 2});
    check_refused("stencil", {"--op", "zoom", "--scale", "0", "--check"}, "positive");
    check_refused("stencil", {"--op", "zoom", "--scale", "1000", "--check"}, "limit");
}
