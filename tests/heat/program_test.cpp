#include <cmath>

#include "chapters/02_heat/flow/problem.hpp"
#include "common/io/image.hpp"
#include "common/io/npy.hpp"
#include "tests/support/ladder.hpp"

using namespace warpbook;

TEST_CASE("the list names the rungs, lowest first") {
    const Finished run = succeeded(run_chapter_program("heat", {"--list"}));
    CHECK(run.out.starts_with("textbook "));
    CHECK_THAT(run.out, mentions("\nmultistep "));
}

TEST_CASE("the output holds the reference's numbers") {
    NEEDS_DEVICE();
    const ScratchFolder folder;
    const std::string path = folder.file("plate.npy");
    succeeded(
        run_chapter_program("heat", {"--size", "37x21", "--seed", "5", "--steps", "9700", "--rate",
                                     "0.001", "--retain", "0.9999", "--output", path}));
    const Image<float> written = read_field(path);
    CHECK(written.size == Extent{37, 21});
    CHECK(written.pixels ==
          heat::flow::reference(heat::default_plate({37, 21}, 5), {0.001f, 0.9999f}, 9700));
}

TEST_CASE("with sources alone the plate starts at zero") {
    NEEDS_DEVICE();
    const ScratchFolder folder;
    const float sources[] = {0, 4, 0};
    write_npy(folder.file("sources.npy"), {1, 3}, sources);
    succeeded(run_chapter_program("heat", {"--sources", folder.file("sources.npy"), "--steps", "1",
                                           "--output", folder.file("out.csv")}));
    CHECK(read_whole_file(folder.file("out.csv")).starts_with("1,2,1"));
}

TEST_CASE("check and bench report every rung") {
    NEEDS_DEVICE();
    const Finished check = succeeded(run_chapter_program("heat", {"--check", "--size", "17x33"}));
    CHECK_THAT(check.out, mentions("multistep  ok"));

    const ScratchFolder folder;
    const Finished bench = succeeded(run_chapter_program(
        "heat", {"--bench", "--size", "8x8", "--steps", "2", "--output", folder.file("t.csv")}));
    CHECK_THAT(bench.out, mentions(on_simulator ? "nothing about a GPU" : "cold L2"));
    CHECK_THAT(read_whole_file(folder.file("t.csv")), mentions("multistep,rung,yes"));
}

TEST_CASE("an unstable rate is refused unless asked for, and then blows up") {
    check_refused("heat", {"--rate", "0.26"}, "--allow-unstable");
    NEEDS_DEVICE();
    const ScratchFolder folder;
    const std::string path = folder.file("plate.npy");
    succeeded(run_chapter_program(
        "heat", {"--rate", "0.3", "--allow-unstable", "--size", "64x64", "--output", path}));
    CHECK(std::abs(read_field(path).pixels[32 * 64]) > 1000);

    // By 900 steps it is all NaN, which must never count as agreement.
    const Finished check =
        run_chapter_program("heat", {"--rate", "0.3", "--allow-unstable", "--size", "32x32",
                                     "--steps", "900", "--check", "--variant", "fused"});
    CHECK(check.status == 1);
    CHECK_THAT(check.out, mentions("WRONG"));
}

TEST_CASE("bad usage and bad input are refused with the cause") {
    check_refused("heat", {"--steps", "-1"}, "--steps");
    check_refused("heat", {"--rate", "nan"}, "not a finite number");
    check_refused("heat", {"--rate", "-0.1"}, "negative");
    check_refused("heat", {"--retain", "1.5"}, "from 0 to 1");
    check_refused("heat", {"--size", "0x4"}, "not a size");
    check_refused("heat", {"--size", "20000x20000"}, "past the limit");
    check_refused("heat", {"--variant", "fastest"}, "textbook, texture2d");
    check_refused("heat", {"--output", "plate.gif"}, ".png, .npy or .csv");
    check_refused("heat", {"--output", "no/such/folder/plate.png"}, "no/such/folder");
    check_refused("heat", {"--colour"}, "--colour");

    const ScratchFolder folder;
    const float values[] = {0, 1, 2, NAN};
    const std::string wide = folder.file("wide.npy");
    const std::string tall = folder.file("tall.npy");
    const std::string broken = folder.file("broken.npy");
    write_npy(wide, {1, 2}, values);
    write_npy(tall, {2, 1}, values);
    write_npy(broken, {2, 2}, values);
    check_refused("heat", {"--check", "--sources", wide, "--initial", tall}, "the same size");
    check_refused("heat", {"--check", "--sources", wide, "--size", "8x8"}, "in the file is 2x1");
    check_refused("heat", {"--check", "--initial", broken}, "column 1, row 1");
}
