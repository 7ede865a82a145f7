#include "chapters/01_raytrace/flat/problem.hpp"
#include "common/io/image.hpp"
#include "tests/support/ladder.hpp"

using namespace raytrace;
using namespace raytrace::flat;
using namespace warpbook;

namespace {

constexpr const char* best = on_simulator ? "tiles" : "shared";  // for a tiny scene

// Small spheres, so that a small picture shows many rims.
Scene marbles(int count, Extent size, std::uint64_t seed) {
    Scene scene = random_scene(count, size, seed);
    for (Sphere& sphere : scene) {
        sphere.radius /= 20;
        sphere.z /= 100;
    }
    return scene;
}

std::vector<Rgb> picture_from(const std::vector<std::uint8_t>& rgba) {
    std::vector<Rgb> pixels;
    for (std::size_t i = 0; i < rgba.size(); i += 4) {
        pixels.push_back({rgba[i], rgba[i + 1], rgba[i + 2]});
    }
    return pixels;
}

std::unique_ptr<Demo> window(Extent size, const std::string& rung) {
    Request request;
    request.variant = rung;
    request.size = size;
    return make_demo(request, true);
}

// Returns the rungs that declined.
std::vector<std::string> check_scene(const Scene& scene, Extent size, const char* only = "") {
    return check_every_rung([&] { return make_trial(scene, size); }, only);
}

}  // namespace

TEST_CASE("every rung matches the reference at awkward sizes") {
    NEEDS_DEVICE();
    for (const Extent size : awkward_sizes()) {
        CHECK(check_scene(random_scene(20, size, 1), size).empty());
        check_scene(marbles(40, size, 2), size);
    }
}

TEST_CASE("every rung draws any number of spheres, past what constant memory holds") {
    NEEDS_DEVICE();
    constexpr Extent size{70, 35};
    for (const int count :
         {0, 1, 4, 5, 29, 32, 33, 128, 129, 256, 257, 1024, 1025, 2048, 2049, 5000}) {
        check_scene(marbles(count, size, count), size);
    }
    // Here every sphere touches every tile.
    check_scene(random_scene(2500, {9, 9}, 3), {9, 9});
}

TEST_CASE("the fixed rungs take small scenes only") {
    NEEDS_DEVICE();
    constexpr Extent size{9, 9};
    CHECK(check_scene(marbles(32, size, 1), size).empty());
    CHECK(check_scene(marbles(33, size, 1), size) ==
          std::vector<std::string>{"fixed-global", "fixed-constant"});
    CHECK(Selection(FlatTrial(marbles(21, size, 1), size).entries(), "").current().name == best);
}

TEST_CASE("a scene is tiny only with few spheres and few pixels") {
    NEEDS_DEVICE();
    CHECK(is_tiny({.size = {64, 64}, .count = 3}));
    CHECK_FALSE(is_tiny({.size = {64, 64}, .count = 100}));
    CHECK_FALSE(is_tiny({.size = {3840, 2160}, .count = 3}));
}

TEST_CASE("a window leaves a fixed rung while its scene is too large for it") {
    NEEDS_DEVICE();
    const ScratchFolder folder;
    const auto demo = window({9, 9}, "fixed-constant");
    for (const int count : {33, 32}) {
        std::string rows = "x,y,z,radius,r,g,b\n";
        for (int i = 0; i < count; ++i) {
            rows += "0,0,0,3,1,1,1\n";
        }
        demo->open(folder.write("scene.csv", rows));
        CHECK(demo->selection()->chosen().name == (count > 32 ? best : "fixed-constant"));
    }
}

TEST_CASE("a picture can be taller than a grid of blocks") {
    NEEDS_DEVICE();
    constexpr Extent size{1, on_simulator ? 65539 : 65536 * 32 + 5};
    // The first sphere lies across two bands, and the second reaches the last row.
    const Scene scene{{0, 0, 0, 100, 1, 0, 1}, {0, size.height / 2.0f, 0, 100, 1, 1, 1}};
    CHECK(check_scene(scene, size).empty());
    check_scene(marbles(129, size, 1), size, "parameter");
}

TEST_CASE("the greatest depth wins, and the first sphere on a tie") {
    NEEDS_DEVICE();
    Scene scene(3000, {0, 0, 5, 10, 0, 1, 0});
    scene[0] = {0, 0, -50, 30, 0, 0, 1};
    scene[1] = {0, 0, 5, 10, 1, 0, 0};
    CHECK(picture_from(reference(scene, {1, 1}))[0] == Rgb{255, 0, 0});
    check_scene(scene, {25, 25});
}

TEST_CASE("a sphere that covers a whole patch hides only what is wholly behind it") {
    NEEDS_DEVICE();
    constexpr Extent size{150, 70};
    Scene scene = marbles(2200, size, 4);
    for (Sphere& sphere : scene) {
        sphere.z *= 4;
    }
    // Two nearly flat walls that cut through the marbles and each other, in different batches.
    scene[7] = {-30, 0, -1000, 1000, 1, 0, 0};
    scene[2100] = {30, 5, -1000, 1000, 0, 1, 0};
    // So large that its depth rounds to the same number everywhere: its bounds are equal.
    scene[9] = {0, 0, -1e6f, 1e6f, 0, 0, 1};
    check_scene(scene, size, "occlusion");
}

TEST_CASE("a sphere looks as geometry says") {
    // In an 11x12 picture the origin is column 5, row 6, and y points down.
    const std::vector<Rgb> pixels = picture_from(reference({{0, 1, 0, 5, 1, 0.5f, 0}}, {11, 12}));
    const auto at = [&](int column, int row) { return pixels[row * 11 + column]; };
    CHECK(at(5, 7) == Rgb{255, 127, 0});
    CHECK(at(8, 7) == Rgb{204, 102, 0});  // a 3-4-5 triangle
    CHECK(at(5, 3) == Rgb{153, 76, 0});
    CHECK(at(5, 2) == Rgb{0, 0, 0});
}

TEST_CASE("every rung draws the new scene after the window has changed and turned it") {
    NEEDS_DEVICE();
    for (const Entry& rung : list_entries<Job>()) {
        INFO(rung.name);
        const auto demo = window({1, 1}, rung.name);
        for (const int count : {1, rung.name.starts_with("fixed") ? 32 : 3000, 2, 1}) {
            Scene scene(count, {0, 0, 0, 1, 0, 0, 0});
            scene.back() = {0, 0, -1, 1, 1.0f / count, 0, 1};  // half a turn brings it to the front
            const ScratchFolder folder;
            write_scene(scene, folder.file("scene.csv"));
            demo->open(folder.file("scene.csv"));
            demo->point({.x = 1, .left = true});
            Rgb pixel{};
            CUDA_CHECK(cudaMemcpy(&pixel, demo->image().pixels, 3, cudaMemcpyDeviceToHost));
            CHECK(pixel == Rgb{static_cast<std::uint8_t>(255 / count), 0, 255});
        }
    }
}

TEST_CASE("a saved scene renders to the same picture, as .png and as .npy") {
    NEEDS_DEVICE();
    const ScratchFolder folder;
    const std::string scene = folder.file("my scene.csv");
    succeeded(run_chapter_program(
        "raytrace", {"--size", "301x200", "--spheres", "9", "--seed", "4", "--output", scene}));
    const auto expected = picture_from(reference(random_scene(9, {301, 200}, 4), {301, 200}));
    for (const std::string& output : {folder.file("out.png"), folder.file("out.npy")}) {
        succeeded(run_chapter_program("raytrace",
                                      {"--size", "301x200", "--scene", scene, "--output", output}));
        CHECK((read_colour_image(output).pixels == expected));
    }
}

TEST_CASE("bad options and scenes are refused with the cause") {
    const ScratchFolder folder;
    const std::string scene = folder.write("bad.csv", "x,y,z,radius,r,g,b\n0,0,0,big,1,1,1\n");
    check_refused("raytrace", {"--scene", scene, "--check"}, "row 2");
    check_refused("raytrace", {"--scene", scene, "--spheres", "3"}, "only one");
    check_refused("raytrace", {"--spheres", "99999999"}, "16777216");
    check_refused("raytrace", {"--mode", "shiny"}, "flat");
}
