// The chapters' standalone programs, from the outside.

#include <fmt/core.h>

#include "common/cuda/device.hpp"
#include "tests/display/virtual_screen.hpp"
#include "tests/support/catch.hpp"

using namespace warpbook;

namespace {

struct Example {
    std::string name, folder, plain_kernel, chapter_kernel, ladder_options;

    [[nodiscard]] std::string source() const {
        return fmt::format(WARPBOOK_SOURCE_DIR "/chapters/{}/{}.cu", folder, name);
    }
};

// Heat has run four frames by the end: the one that it checks, and three that it shows.
const Example examples[] = {
    {"raytrace", "01_raytrace", "trace_global", "trace_constant",
     "--scene scene.csv --size 100x70"},
    {"heat", "02_heat", "blend_global", "blend_texture",
     fmt::format("--initial plate.npy --sources sources.npy --steps {}", on_simulator ? 40 : 360)},
    {"histogram", "03_histogram", "count_global", "count_shared", "--input hills.npy --format csv"},
    {"banks", "04_banks", "transpose_tile", "transpose_padded",
     "--problem transpose --input matrix.npy"},
    {"stencil", "05_stencil", "erode_direct", "erode_halo",
     "--op erode --mask 5x5 --input beads.npy"},
    {"basics", "00_basics", "brighten_down", "brighten_across", ""}};  // it has no ladder

// Runs a shell command in the folder, with no display and with the build's programs on PATH.
Finished run(const ScratchFolder& folder, const std::string& command, int status = 0) {
    Finished result = run_program(
        {"env", "-C", folder.path(), "DISPLAY=", "WAYLAND_DISPLAY=", "WARPBOOK_FRAMES=3",
         std::string("bin=") + WARPBOOK_BIN_DIR, std::string("root=") + WARPBOOK_SOURCE_DIR, "sh",
         "-c", "PATH=$bin:$PATH; " + command});
    INFO(command << "\n" << result.err);
    REQUIRE(result.status == status);
    return result;
}

// Holds the counts that an example printed, or else its picture, to the file that its ladder wrote.
void check_result(const ScratchFolder& folder, const std::string& printed,
                  const std::string& picture) {
    CHECK((printed.find(" ms\n") == std::string::npos) == on_simulator);
    if (picture.starts_with("histogram")) {
        folder.write("printed", printed);
        run(folder,
            R"sh([ "$(tail -n 16 printed | xargs)" = "$(sed '1d; s/.*,//; s/\r//' ladder | xargs)" ])sh");
        return;
    }
    const Picture expected = read_colour_image(folder.file("ladder"));
    Picture found = read_colour_image(folder.file(picture));
    if (picture.starts_with("stencil")) {  // its upper half is the input
        found.pixels.erase(found.pixels.begin(), found.pixels.begin() + found.size.area() / 2);
    }
    CHECK(found.size.width == expected.size.width);
    CHECK((found.pixels == expected.pixels));
}

}  // namespace

TEST_CASE("an example gives its ladder's result, and a broken copy exits 1") {
    SKIP_UNLESS_LONG();
    SKIP_IF_ANY(why_no_device());
    const auto& example = examples[GENERATE(0, 1, 2, 3, 4, 5)];
    const std::string& name = example.name;
    INFO(name);
    const ScratchFolder folder;
    run(folder, "write-example-inputs >scene.csv");
    if (example.ladder_options.empty()) {  // then the copy below is held to the program itself
        run(folder, "example-" + name + " 100x70 && mv " + name + ".png ladder");
    } else {
        run(folder, "warpbook-" + name + " --output /dev/stdout >ladder " + example.ladder_options);
    }
    check_result(folder, run(folder, "example-" + name + " 100x70").out, name + ".png");
    CHECK_THAT(run(folder, "example-" + name + " 0x70", 2).err, mentions("a size"));

    // A copy built alone, in which each kernel drops some blocks at one particular width.
    std::string copy = read_whole_file(example.source());
    const std::pair<std::string, int> faults[] = {{example.plain_kernel, 61},
                                                  {example.chapter_kernel, 62}};
    for (const auto& [kernel, width] : faults) {
        copy.insert(copy.find('{', copy.find("void " + kernel)) + 1,
                    fmt::format("if (width == {} && blockIdx.x == 1) return;", width));
    }
    folder.write("copy.cu", copy);
    run(folder, on_simulator ? R"(warpsim run copy.cu -I "$root" --keep a.out)"
                             : "host='" NVCC_HOST "'; '" NVCC
                               R"(' ${host:+-ccbin "$host"} -I "$root" copy.cu)");
    const std::string precious = folder.write(name + ".bmp", "precious");
    check_result(folder, run(folder, "./a.out 100x70").out, name + "-2.bmp");
    CHECK(read_whole_file(precious) == "precious");
    for (const auto& [kernel, width] : faults) {
        CHECK_THAT(run(folder, fmt::format("./a.out {}x40", width), 1).err,
                   mentions(kernel + " is WRONG"));
    }
    if (!on_simulator) {
        CHECK_THAT(run(folder, "CUDA_VISIBLE_DEVICES= ./a.out", 1).err, mentions("simulator"));
    }
}

TEST_CASE("an example traces clean, and only the unpadded transpose has bank conflicts") {
    SKIP_UNLESS_LONG();
    const auto& example = examples[GENERATE(0, 1, 2, 3, 4, 5)];
    const ScratchFolder folder;
    folder.write("copy.cu", read_whole_file(example.source()));
    const Finished traced = run(folder, R"(warpsim trace copy.cu -I "$root" -- 70x40)");
    CHECK_THAT(traced.out, mentions("no GPU time") && !mentions(" ms"));
    CHECK_THAT(traced.err, mentions(example.plain_kernel) && mentions(example.chapter_kernel));
    const std::size_t conflict = traced.err.rfind("-way bank conflict:");  // the last one listed
    CHECK((conflict != std::string::npos) == (example.name == "banks"));
    CHECK(conflict <= traced.err.find("== transpose_padded"));
}

TEST_CASE("a window closes after WARPBOOK_FRAMES, and names its route") {
    SKIP_IF_ANY(why_no_virtual_screen());
    const VirtualScreen screen;
    for (const Example& example : examples) {
        const std::string program = WARPBOOK_BIN_DIR "/example-" + example.name;
        const Finished ended =
            succeeded(screen.start({"WARPBOOK_FRAMES=3", program, "100x70"}).finish());
        CHECK_THAT(ended.err, mentions("3 frames drawn") &&
                                  (mentions("interop\n") || mentions("host copy\n")));
    }
}

TEST_CASE("the keys pause, step, save and quit an animation") {
    SKIP_IF_ANY(why_no_virtual_screen());
    const VirtualScreen screen;
    BackgroundProgram heat = screen.start({WARPBOOK_BIN_DIR "/example-heat", "600x600"});
    screen.xdotool(
        {"search", "--sync", "--onlyvisible", "--name", "^Warpbook", "mousemove", "9", "9"});
    const auto save = [&](const std::string& file) {
        screen.xdotool({"key", "s"});
        REQUIRE(eventually([&] { return heat.err().find("saved " + file) != std::string::npos; }));
        return read_colour_image(screen.folder().file(file));
    };
    screen.xdotool({"key", "space"});
    const Picture paused = save("heat.png");
    CHECK(eventually([&] { return screen.shows(paused); }));
    CHECK((save("heat-2.png").pixels == paused.pixels));
    screen.xdotool({"key", "n"});
    REQUIRE(eventually([&] { return !screen.shows(paused); }));
    CHECK((save("heat-3.png").pixels != paused.pixels));
    screen.xdotool({"key", "Escape"});
    succeeded(heat.finish());
}
