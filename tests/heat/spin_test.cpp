#include "chapters/02_heat/spin/problem.hpp"
#include "common/io/image.hpp"
#include "tests/support/ladder.hpp"

using namespace warpbook;

namespace {

// Neighbours differ as much as they can, so that a sample in the wrong place shows.
heat::Plate noise(Extent size) {
    heat::Plate plate{size, std::vector<float>(size.area()), std::vector<float>(size.area())};
    Random random(3);
    for (float& cell : plate.temperature) {
        cell = random.uniform(-1, 1);
    }
    return plate;
}

}  // namespace

TEST_CASE("every rung of spin matches the reference at awkward sizes") {
    NEEDS_DEVICE();
    for (const Extent size : awkward_sizes(2, 60)) {
        CHECK(
            check_every_rung([&] { return heat::spin::make_trial(noise(size), {33, 1}); }).empty());
    }
    check_every_rung([&] { return heat::spin::make_trial(noise({40, 23}), {-200, 7}); });
    check_every_rung([&] { return heat::spin::make_trial(noise({1, 65536 + 3}), {5, 1}); },
                     "loads");
}

TEST_CASE("the spinning plate turns clockwise, and a pixel is the mean of what passes") {
    const heat::Plate plate{{2, 2}, {8, 0, 0, 0}, {1, 0, 0, 0}};
    const auto check = [&](heat::spin::Shutter shutter, const std::vector<float>& expected) {
        const std::vector<float> picture = heat::spin::reference(plate, shutter);
        for (std::size_t i = 0; i < expected.size(); ++i) {
            CHECK(std::abs(picture[i] - expected[i]) < 1e-5f);
        }
    };
    check({90, 1}, {0, 8, 0, 0});
    check({360, 4}, {2, 2, 2, 2});
    check({45, 1}, {4, 4, 0, 0});  // halfway between two cells, and clamped to the plate
}

TEST_CASE("the spin problem has rungs and options of its own") {
    CHECK(run_chapter_program("heat", {"--problem", "spin", "--list"}).out.starts_with("loads "));
    check_refused("heat", {"--turn", "5"}, "--problem spin");
    check_refused("heat", {"--problem", "spin", "--steps", "5"}, "go with --problem flow");
    check_refused("heat", {"--problem", "spin", "--samples", "0"}, "1024");
    check_refused("heat", {"--problem", "spin", "--turn", "400"}, "360");

    NEEDS_DEVICE();
    const ScratchFolder folder;
    const std::string path = folder.file("spun.npy");
    succeeded(
        run_chapter_program("heat", {"--problem", "spin", "--size", "37x21", "--turn", "50",
                                     "--samples", "3", "--variant", "loads", "--output", path}));
    CHECK(read_field(path).pixels ==
          heat::spin::reference(heat::default_plate({37, 21}, 1), {50, 3}));
}
