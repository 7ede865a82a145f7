#include <filesystem>

#include "common/io/png_writer.hpp"
#include "tests/support/ladder.hpp"

namespace {

using Words = std::vector<std::string>;

struct Files {
    Files() {
        const std::vector<std::uint8_t> pixels(16 * 8, 7);
        warpbook::write_png(picture, {16, 8}, 1, pixels.data());
        std::filesystem::create_symlink(picture, link);
    }

    ScratchFolder folder;
    std::string picture = folder.file("p.png");
    std::string link = folder.file("link.png");
    std::string scene = folder.write("s.csv", "name,x,y,z,radius,r,g,b\nsun,0,0,0,5,1,1,0\n");
    std::string mask = folder.write("m.csv", "1,1,1\n");
    std::string source = folder.write("mine.cu", "// mine\n");
    std::string out = folder.file("out.png");
};

Finished run_shell(const std::string& script, const std::string& folder) {
    const std::string setting = "BIN=" WARPBOOK_BIN_DIR;
    return run_program({"env", "-C", folder, setting, "bash", "-o", "pipefail", "-c", script});
}

}  // namespace

TEST_CASE("no output replaces an input or a source") {
    const Files files;
    const auto contents = [&] {
        return read_whole_file(files.picture) + read_whole_file(files.scene) +
               read_whole_file(files.mask) + read_whole_file(files.source);
    };
    const std::string before = contents();
    const char* lost = "would replace the input";
    for (const char* chapter : {"histogram", "stencil"}) {
        check_refused(chapter, {"--input", files.picture, "--output", files.link}, lost);
        check_refused(chapter, {"--input", files.link, "--explain", "--html", files.picture}, lost);
    }
    check_refused("raytrace", {"--scene", files.scene, "--output", files.scene}, lost);
    check_refused("heat", {"--sources", files.picture, "--output", files.picture}, lost);
    check_refused("heat", {"--initial", files.picture, "--bench", "--json", files.picture}, lost);
    check_refused("banks",
                  {"--problem", "transpose", "--input", files.picture, "--output", files.picture},
                  lost);
    check_refused("stencil", {"--mask", files.mask, "--output", files.mask}, lost);
    check_refused("heat", {"--explain", "--json", files.source}, "a source file");
    check_refused("bench", {"--quick", "--json", files.source}, "a source file");
    const std::string table = files.folder.file("t.csv");
    check_refused("heat", {"--bench", "--json", table, "--output", table}, "cannot both go to");
    CHECK(run_shell("$BIN/warpbook-stencil --input /dev/stdin --output p.png < p.png",
                    files.folder.path())
              .status == 2);
    CHECK(contents() == before);
}

TEST_CASE("an option that has no effect gets a line, and one that has gets none") {
    NEEDS_DEVICE();
    const Files files;
    const auto unused = [&](const char* chapter, Words options) {
        if (options[0] != "--list") options.insert(options.begin(), {"--output", files.out});
        const Finished run = succeeded(run_chapter_program(chapter, options));
        std::string names;
        for (std::size_t at = 0; (at = run.err.find(" has no effect", at + 1)) != run.err.npos;) {
            const std::size_t start = run.err.rfind(' ', at - 1);
            names += run.err.substr(start, at - start);
        }
        return names;
    };
    CHECK(unused("stencil", {"--input", files.picture, "--op", "zoom", "--mask", "5x5"}) ==
          " --mask");
    CHECK(unused("stencil", {"--size", "9x9", "--mask", "5x5", "--seed", "2"}).empty());
    for (const char* chapter : {"stencil", "histogram"}) {
        CHECK(unused(chapter, {"--input", files.picture, "--seed", "2"}) == " --seed");
    }
    CHECK(unused("banks", {"--problem", "transpose", "--input", files.picture, "--seed", "2"}) ==
          " --seed");
    CHECK(unused("heat", {"--sources", files.picture, "--seed", "2", "--frames", "3"}) ==
          " --frames --seed");
    CHECK(unused("raytrace", {"--scene", files.scene, "--size", "9x9", "--seed", "2"}) ==
          " --seed");
    CHECK(unused("raytrace", {"--mode", "lit", "--bounces", "1", "--output",
                              files.folder.file("a.csv")}) == " --bounces");
    CHECK(unused("raytrace", {"--list", "--mode", "lit", "--spheres", "3"}) == " --spheres");
}

TEST_CASE("an output to /dev/stdout gives the bytes of the file, and nothing else") {
    NEEDS_DEVICE();
    const ScratchFolder folder;
    for (const char* script :
         {"$RUN --output a.png && $RUN --check --output /dev/stdout | cmp - a.png",
          "$RUN --output a.npy && $RUN --format npy --output /dev/stdout | cmp - a.npy",
          "$RUN --output a.csv && $RUN --output /dev/stdout > b.csv && cmp a.csv b.csv",
          "$RUN --bench --pattern random --output /dev/stdout | head -n 1 | grep -q ,variant,"}) {
        const Finished run = run_shell(
            std::string("RUN=run; run() { \"$BIN/warpbook-histogram\" --size 20x9 \"$@\"; }; ") +
                script,
            folder.path());
        INFO(script << "\n" << run.err);
        CHECK(run.status == 0);
    }
    check_refused("heat", {"--format", "csv", "--output", folder.file("a.png")}, "ends in .png");
    check_refused("heat", {"--output", folder.file("plain")}, "must end in .png");
}

// The sizes are no multiple of a part, and the masks are lopsided, so that every seam shows.
TEST_CASE("under a watchdog every rung is still right, although it works in parts") {
    NEEDS_DEVICE();
    const ScratchFolder folder;
    const std::string mask = folder.write("mask.txt", "1 1 0 0 0\n0 0 1 0 0\n0 0 0 0 1\n");
    const std::string size = warpbook::on_simulator ? "530x270" : "1300x1100";
    const std::vector<Words> runs = {
        {"raytrace", "--size", size, "--spheres", "9"},
        {"raytrace", "--mode", "lit", "--size", warpbook::on_simulator ? "99x77" : size,
         "--spheres", "30"},
        {"histogram", "--size", size},
        {"histogram", "--size", "77x999", "--floats"},
        {"banks", "--problem", "matmul", "--size", "36x2100", "--depth", "20"},
        {"stencil", "--size", size, "--op", "open", "--mask", mask, "--border", "wrap"},
        {"stencil", "--size", size, "--op", "dilate", "--border", "zero"},
        {"stencil", "--size", size, "--op", "gauss", "--mask", "5x5", "--border", "mirror"}};
    for (Words words : runs) {
        words[0] = WARPBOOK_BIN_DIR "/warpbook-" + words[0];
        words.insert(words.begin(), {"env", "WARPBOOK_WATCHDOG=on"});
        words.emplace_back("--check");
        const Finished run = succeeded(run_program(words));
        CHECK_THAT(run.out, mentions("  ok\n"));
    }
}
